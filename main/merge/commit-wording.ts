import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { hideSecretsIn } from '../gate/secrets/leaks'
import { recentSubjects, subjectOf } from '../git/commit-log'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config/model'
import { parseJson } from '../system/json'
import { fillTemplate, oneLine, startOf } from '../system/text'
import { kindOfIssues } from '../tasks/issue-kind'
import type { Job } from '../tasks/job'

const CONVENTIONAL =
  /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(?:\(([^)]+)\))?!?: \S/
const COMMITLINT_FILE = /^(\.commitlintrc(\.\w+)?|commitlint\.config\.\w+)$/
/** Maybe in bold or as code. An agent that has committed may give the id there, which is no subject. */
export const COMMIT_LINE =
  /^[*_`]*Commit(?: message)?[*_`]*:[*_` ]*(?![0-9a-f]{7,}\b)([^\s*_`].*)$/im
const RECENT_COMMITS = 20
/** Commitlint's usual limit on a first line, and the strictest that is common. */
const LENGTH = { usual: 100, strict: 50 }

const TYPES: [string, RegExp][] = [
  ['fix', /^(hot-?)?fix|^(repair|mend|correct|resolve)\b|^修复/i],
  ['docs', /^document\b|^(\S+ ){0,2}(docs|documentation|readme|changelog)\b|^\S{0,4}文档/i],
  ['test', /^(\S+ ){0,2}tests?\b|^\S{0,4}测试/i],
  ['refactor', /^(refactor|rename|extract|simplify|clean|tidy)\b|^重构/i],
  ['chore', /^(bump|upgrade|update from|apply what)\b/i],
]

/** What a commit is about, in the words of the plan or the prompt. */
export interface Topic {
  name: string
  id: string
  change: string
  /** What its issues' labels say, which is surer than a guess from the name. */
  type?: string
}

export function topicOf({ owner: { id, group } }: Job): Topic {
  return {
    id,
    name: group.find(id)?.name ?? id,
    change: group.branchOwner?.id ?? group.name,
    type: kindOfIssues(group.issues)?.type,
  }
}

/**
 * Words commit messages as the repository does. Only its hooks know its rule in full, so each method gives
 * messages to try in turn, the best first.
 */
export class CommitWording {
  private constructor(
    private readonly repository: Checkout,
    private readonly config: Config,
    readonly isConventional: boolean,
    /** The scope of the last commit that had one, for a rule that demands a scope from a list. */
    private readonly scope: string | undefined,
  ) {}

  static async read(repository: Checkout, config: Config): Promise<CommitWording> {
    const matches = (await recentSubjects(repository, RECENT_COMMITS)).map((subject) =>
      CONVENTIONAL.exec(subject),
    )
    const isUsual = matches.filter(Boolean).length * 2 > matches.length
    const scope = matches.find((match) => match?.[1])?.[1]
    return new CommitWording(repository, config, isUsual || hasCommitlint(repository.folder), scope)
  }

  /** For a commit that nobody else has worded. `plain` is its subject where the repository has no convention. */
  async ours(topic: Topic, plain = topic.name): Promise<string[]> {
    const [name = '', subject = ''] = await this.hide([topic.name, plain])
    const { template } = this.config.commit
    if (template) {
      const values = { ...topic, name, type: typeOf(name, topic.type) }
      return [summaryOf(name), cut(summaryOf(name).toLowerCase(), LENGTH.strict - 10)].map(
        (summary) => fillTemplate(template, { ...values, summary }),
      )
    }
    const conventional = this.conventional(name, topic)
    return this.isConventional ? [...conventional, subject] : [subject, ...conventional]
  }

  /** For a message that an agent or a person wrote. It stays as it is unless it breaks the convention. */
  async theirs(text: string, topic: Topic): Promise<string[]> {
    const [message = ''] = await this.hide([text])
    const subject = subjectOf(message)
    const subjects = this.conventional(subject, topic).slice(0, -1)
    const reworded = subjects.map((each) => each + message.slice(subject.length))
    const isFit = !this.isConventional || /^[a-z]+(\([^)]+\))?!?: \S|^Revert "/.test(subject)
    return [...(isFit ? [message, ...reworded] : [...reworded, message]), subject, ...subjects]
  }

  /** For what an agent left uncommitted. Its closing message may word the commit. */
  async forLeftovers(job: Job): Promise<string[]> {
    const topic = topicOf(job)
    const said = COMMIT_LINE.exec(job.state.agent.lastMessage)?.[1]
    // On a shared branch, the id tells the commits of different jobs apart.
    const plain =
      job.group.destination.kind === 'shared' ? `${topic.id}: ${topic.name}` : topic.name
    return [
      ...(said ? await this.theirs(oneLine(said).replace(/^([^`]*)`$|\*\*$/, '$1'), topic) : []),
      ...(await this.ours(topic, plain)),
    ]
  }

  /** Commitlint lets a merge pass only if it is worded as Git words it. */
  async forMerge(from: string, into: string, change: string): Promise<string[]> {
    const topic = { name: `Update from ${from}`, id: change, change }
    return [`Merge ${from} into ${into}`, ...(await this.ours(topic))]
  }

  hide(texts: string[]): Promise<string[]> {
    return hideSecretsIn(this.repository, this.config, texts)
  }

  private conventional(name: string, { id, type: labelled }: Topic): string[] {
    const type = typeOf(name, labelled)
    const summary = summaryOf(name)
    const prefixes = [type, ...(this.scope ? [`${type}(${this.scope})`] : []), 'chore']
    return [
      ...(CONVENTIONAL.test(name) ? [name] : []),
      cut(`${type}: ${summary}`, LENGTH.usual),
      ...prefixes.map((prefix) => cut(`${prefix}: ${summary.toLowerCase()}`, LENGTH.strict)),
      `chore: finish ${id.toLowerCase()}`,
    ]
  }
}

function hasCommitlint(folder: string): boolean {
  if (fs.readdirSync(folder).some((name) => COMMITLINT_FILE.test(name))) return true
  const manifest = path.join(folder, 'package.json')
  const text = fs.statSync(manifest, { throwIfNoEntry: false })?.isFile()
    ? fs.readFileSync(manifest, 'utf8')
    : ''
  return parseJson(text, z.object({ commitlint: z.object({}) })) !== undefined
}

function typeOf(name: string, labelled: string | undefined): string {
  if (CONVENTIONAL.test(name)) return /^[a-z]+/.exec(name)?.[0] ?? 'feat'
  return labelled ?? TYPES.find(([, words]) => words.test(name))?.[0] ?? 'feat'
}

/** Commitlint refuses a capital at the start, and a full stop at the end. */
function summaryOf(name: string): string {
  const words = CONVENTIONAL.test(name) ? name.slice(name.indexOf(': ') + 2) : name
  return words.replace(/^\p{Lu}+/u, (capitals) => capitals.toLowerCase()).replace(/[.。…\s]+$/, '')
}

/** At the end of a word, where there is one. */
function cut(text: string, length: number): string {
  if (text.length <= length) return text
  const end = text.lastIndexOf(' ', length)
  return startOf(text, end > length / 2 ? end : length).replace(/[.,;:\s]+$/, '')
}
