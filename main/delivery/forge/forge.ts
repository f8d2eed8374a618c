import type { CiCheck, ForgeKind, PullRequest, Remark } from '#contract/delivery'
import type { IssueFilter, ListedIssue } from '#contract/issues'

/** A repository on a forge. */
export interface Hosted {
  kind: ForgeKind
  /** As its web pages have it, with any port. */
  host: string
  /** Such as `acme/widgets`. GitLab's may have subgroups. */
  path: string
  /** The folder that a GitLab is served from, with a slash at its end. Mostly empty. */
  folder: string
}

export interface RepositoryFacts {
  /** As the forge spells it now, since a remote may have an earlier name. */
  path: string
  id: number
  /** The id of the repository that all of its forks go back to. */
  rootId: number
  mayPush: boolean
  /** Whether the user may set labels and ask for reviews. */
  mayTriage: boolean
}

/** The branch of a pull request, and the fork that has it, if it comes from one. */
export interface Head {
  branch: string
  fork: RepositoryFacts | undefined
}

export interface Found {
  url: string
  body: string
  base: string
  isOpen: boolean
}

export interface PullRequestFields {
  body: string
  reviewers: string[]
  labels: string[]
}

export type ForgeComment = Omit<Remark, 'sentAt'>

export interface Status extends Omit<PullRequest, 'forge' | 'ci' | 'remarks' | 'readAt'> {
  remarks: ForgeComment[]
}

export interface Issue extends ListedIssue {
  isOpen: boolean
  author: string
  body: string
  comments: ForgeComment[]
}

/** One repository's issues and pull requests, which GitLab calls merge requests. */
export interface Forge {
  readonly hosted: Hosted
  /** Of this repository, or of another on its host. */
  describe(path: string): Promise<RepositoryFacts>
  labels(): Promise<string[]>
  /** The names, among those given, that cannot be asked for a review. */
  unknownReviewers(names: string[]): Promise<string[]>

  /** The branch's pull requests, newest first. */
  find(head: Head): Promise<Found[]>
  /** Gives its address. */
  create(
    request: PullRequestFields & { head: Head; base: string; title: string; draft: boolean },
  ): Promise<string>
  /** Adds to its labels and reviewers, and removes none. */
  update(url: string, edit: PullRequestFields & { title?: string; base?: string }): Promise<void>
  status(url: string): Promise<Status>
  /** What led up to a job's failure. Undefined for a check that runs elsewhere. */
  failureLog(check: CiCheck): Promise<string | undefined>

  /** Open ones. */
  issues(filter: IssueFilter, limit: number): Promise<ListedIssue[]>
  /** Undefined if that repository of this host has no such issue. */
  issue(path: string, number: number): Promise<Issue | undefined>
  /** The addresses of the open pull requests that would close that issue. */
  closingPullRequests(path: string, number: number): Promise<string[]>
}
