import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import type { Repository } from '../repository'
import type { Sandbox } from '../sandbox'

export const PAGE_SIZE = 100

/** The logged-in user, and what each person may do. Anyone else is a stranger. */
export const USER = 'tester'
export const WRITERS = ['ann', 'bo']
export const READER = 'reader'

export interface StoredPullRequest {
  number: number
  title: string
  body: string
  /** The repository that has its branch. */
  from: string
  headRefName: string
  /** Its last commit, once that no longer follows its branch. */
  head?: string
  baseRefName: string
  isDraft: boolean
  /** On GitHub. */
  reviewDecision?: 'APPROVED' | 'CHANGES_REQUESTED'
  state: 'OPEN' | 'MERGED' | 'CLOSED'
  labels: string[]
  reviewers: string[]
}

export interface StoredComment {
  author: string
  body: string
  path?: string
  line?: number
  /** `hidden` is an internal note on GitLab, which has no `dismissed`. */
  fate?: 'hidden' | 'dismissed' | 'resolved'
}

export interface StoredIssue {
  number: number
  title: string
  body: string
  author: string
  labels: string[]
  milestone?: string
  isClosed?: boolean
  comments: StoredComment[]
}

export interface StoredJob {
  name: string
  /** Null while it runs. */
  conclusion: 'SUCCESS' | 'FAILURE' | 'CANCELLED' | null
  /** Null once it has expired. */
  log: string | null
}

export interface Answer {
  status?: number
  body: object | string
}

/** What the stand-ins share. Git's requests go to bare repositories in the sandbox, so nothing reaches a network. */
export abstract class StandInForge {
  readonly pullRequests: StoredPullRequest[] = []
  readonly issues: StoredIssue[] = []
  readonly labels = ['bug', 'enhancement', 'needs review']
  /** The GraphQL operation or the route of each request so far. */
  readonly requests: string[] = []
  /** The bare repository that `origin` first leads to. */
  readonly remote: Repository
  /** Whether the user may write to that one. */
  mayWrite = true

  protected readonly jobs: StoredJob[] = []
  protected readonly comments: StoredComment[] = []
  protected readonly repositories = new Map<string, { bare: Repository; isFork: boolean }>()
  protected readonly server = http.createServer((request, response) =>
    this.serve(request, response),
  )

  protected constructor(
    protected readonly sandbox: Sandbox,
    readonly program: string,
    /** Such as `https://github.com`. */
    readonly site: string,
    /** The path of the main repository. */
    readonly name: string,
  ) {
    fs.symlinkSync(program, path.join(sandbox.bin, path.basename(program)))
    sandbox.onDispose(() => this.goOffline())
    this.remote = this.addRepository('origin', name)
  }

  /** Makes a repository with the branch that the user is on, and adds it as a remote. */
  addRepository(remote: string, name: string, { isFork = false } = {}): Repository {
    const { repo, root, env } = this.sandbox
    const bare = this.sandbox.repositoryAt(path.join(root, `remote-${this.repositories.size}.git`))
    const branch = repo.git('branch', '--show-current')
    const init = ['init', '--quiet', '--bare', `--initial-branch=${branch}`, bare.path]
    execFileSync('git', init, { env })
    repo.git('config', `url.${bare.path}.insteadOf`, `${this.site}/${name}.git`)
    repo.git('remote', 'add', remote, `${this.site}/${name}.git`)
    repo.git('push', '--quiet', remote, branch)
    this.repositories.set(name, { bare, isFork })
    return bare
  }

  /** Makes the user an outside contributor to the main repository. */
  takeWriteAccess(): void {
    this.mayWrite = false
    const hook = path.join(this.remote.path, 'hooks/pre-receive')
    fs.mkdirSync(path.dirname(hook), { recursive: true })
    fs.writeFileSync(hook, '#!/bin/sh\necho Permission denied >&2\nexit 1\n', { mode: 0o755 })
  }

  /** Adds a run of a CI job, after any earlier run of it. */
  report(name: string, conclusion: StoredJob['conclusion'], log: string | null = ''): void {
    this.jobs.push({ name, conclusion, log })
  }

  comment(author: string, body: string, rest?: Partial<StoredComment>): StoredComment {
    const comment = { author, body, ...rest }
    this.comments.push(comment)
    return comment
  }

  /** Gives its address. */
  addIssue(number: number, title: string, rest?: Partial<StoredIssue>): string {
    const usual = { body: '', author: 'reporter', labels: [], comments: [] }
    this.issues.unshift({ number, title, ...usual, ...rest })
    return this.issueUrl(number)
  }

  /** The pull requests, in any state, whose description closes an issue. */
  protected closing(issue: number): StoredPullRequest[] {
    const words = new RegExp(`closes (${this.name})?#${issue}\\b`, 'i')
    return this.pullRequests.filter(({ body }) => words.test(body))
  }

  branches(bare = this.remote): string[] {
    return bare.git('for-each-ref', '--format=%(refname:short)').split('\n')
  }

  goOffline(): void {
    this.server.close()
    this.server.closeAllConnections()
  }

  protected abstract issueUrl(number: number): string

  /** Undefined is a 404. */
  protected abstract answer(request: http.IncomingMessage, sent): Answer | undefined

  protected openIssues(labels: string[], milestone: string | undefined, words: string) {
    return this.issues.filter(
      (issue) =>
        !issue.isClosed &&
        labels.every((label) => issue.labels.includes(label)) &&
        (!milestone || issue.milestone === milestone) &&
        issue.title.toLowerCase().includes(words.toLowerCase()),
    )
  }

  protected headOf({ from, headRefName, head }: StoredPullRequest): string {
    if (head) return head
    const bare = this.repositories.get(from)?.bare
    return bare?.git('rev-parse', `refs/heads/${headRefName}`) ?? '0'.repeat(40)
  }

  protected hasConflicts(pr: StoredPullRequest): boolean {
    const merge = ['merge-tree', '--write-tree', pr.baseRefName, this.headOf(pr)]
    const { status, stdout } = spawnSync('git', merge, {
      cwd: this.remote.path,
      env: this.sandbox.env,
    })
    // It fails without a tree for the commit of a fork, which that repository lacks.
    return status === 1 && stdout.length > 0
  }

  /** Later things get later times. */
  protected timeOf(index: number): string {
    return new Date(Date.UTC(2026, 0, 5, 10, 0, index)).toISOString().replace('.000', '')
  }

  private async serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const chunks = []
    for await (const chunk of request) chunks.push(chunk)
    const sent = JSON.parse(Buffer.concat(chunks).toString() || '{}')
    const missing = { status: 404, body: { message: '404 Not Found' } }
    const { status = 200, body } = this.answer(request, sent) ?? missing
    const isText = typeof body === 'string'
    response.writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json' })
    response.end(isText ? body : JSON.stringify(body))
  }
}
