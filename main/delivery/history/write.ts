import { commitTree, signsCommits } from '../../git/commit'
import { isSigned, listCommits, subjectOf, type LoggedCommit } from '../../git/commit-log'
import { resolvedAs } from '../../git/graft'
import { treeOf } from '../../git/history'
import { firstAccepted } from '../../git/message-hooks'
import { isAncestor } from '../../git/refs'
import { CommitWording } from '../../merge/commit-wording'
import type { OwnWork } from '../../merge/own-work'
import type { DeliveryContext } from '../context'
import { targetOf } from '../naming'
import { byAgent, describeSquash, describeStep, topicFor, type Description } from './messages'
import { stepsOf } from './steps'

export type HistoryStyle = 'per_task' | 'squash' | 'merge'

export interface HistoryRequest {
  style: HistoryStyle
  /** The tree that the last commit must have. */
  tree: string
  /** The name of the branch that the commits are for. */
  into: string
  /** The user's own words for the squash or the merge commit. */
  message?: string
}

/** Writes the commits that deliver some work. It moves no branch. */
export class HistoryWriter {
  private constructor(
    private readonly context: DeliveryContext,
    private readonly wording: CommitWording,
    private readonly signs: boolean,
    private readonly signal: AbortSignal,
  ) {}

  static async open(context: DeliveryContext, signal: AbortSignal): Promise<HistoryWriter> {
    const { repository, services } = context
    const wording = await CommitWording.read(repository, services.settings.config)
    return new HistoryWriter(context, wording, await signsCommits(repository), signal)
  }

  /** Gives the last commit, which descends from the work's target. */
  async write(work: OwnWork, request: HistoryRequest): Promise<string> {
    const { context, wording } = this
    const { style, tree, message } = request
    if (style === 'merge') return this.keepEveryCommit(work, request)
    if (style === 'squash') {
      const description = await describeSquash(context, wording, await work.commits(), message)
      return this.commit({ tree, parents: [work.target], ...description })
    }
    const isFollowUp = context.change.branchOwner !== undefined && work.delivered !== undefined
    let tip = work.target
    for (const step of await stepsOf(context, work, tree)) {
      const description = await describeStep(context, wording, step, { isFollowUp })
      const original = step.commits.find((commit) => commit.tree === step.tree)
      tip = await this.commit({ tree: step.tree, parents: [tip], ...description }, original)
    }
    return tip
  }

  /** A merge commit, which is worded as Git words it unless the user has given a message. */
  async merge(
    { tree, parents }: { tree: string; parents: string[] },
    { from, into, message }: { from: string; into: string; message?: string },
  ): Promise<string> {
    const messages = message
      ? [message]
      : await this.wording.forMerge(from, into, targetOf(this.context.change))
    return this.commit({ tree, parents, messages, author: undefined })
  }

  /** Puts what the checks rewrote into the last commit. One that was there before gets a commit on top. */
  async withTree(tip: string, tree: string, { isOurs }: { isOurs: boolean }): Promise<string> {
    const { repository } = this.context
    const [last] = await listCommits(repository, ['--max-count=1', tip])
    if (!last || last.tree === tree) return tip
    if (isOurs) return commitTree(repository, { ...last, tree })
    const topic = { ...topicFor(this.context), name: 'Apply what the checks rewrote' }
    const messages = await this.wording.ours(topic)
    return this.commit({ tree, parents: [tip], messages, author: undefined })
  }

  /** A commit is written anew only if its parents, its message or its lack of a signature could not be delivered. */
  private async keepEveryCommit(work: OwnWork, { tree, into, message }: HistoryRequest) {
    const { repository, change } = this.context
    const isPlain = await work.isPlain()
    const owner = change.branchOwner
    const start = owner && change.placeOf(owner.id)
    const written = new Map<string, string>()
    for (const commit of await work.commits()) {
      const isUsers =
        start?.ownsBranch === false && (await isAncestor(repository, commit.id, start.base))
      if (isPlain && isUsers) continue
      const own = [...new Set(commit.parents.flatMap((parent) => written.get(parent) ?? []))]
      const onTarget = own.length === 0 || !written.has(commit.parents[0] ?? '')
      const parents = isPlain
        ? commit.parents.map((parent) => written.get(parent) ?? parent)
        : [...new Set([...(onTarget ? [work.target] : []), ...own])]
      const files = isPlain
        ? commit.tree
        : await resolvedAs(repository, await work.merge(commit.id), tree)
      const [only = work.target] = parents
      const wasUpdate = parents.length < commit.parents.length && parents.length === 1
      if (wasUpdate && files === (await treeOf(repository, only))) written.set(commit.id, only)
      else {
        const messages = await this.reword(commit, into)
        const draft = {
          tree: files,
          parents,
          messages,
          author: commit.author,
          prepared: [commit.message],
        }
        written.set(commit.id, await this.commit(draft, commit))
      }
    }
    const tip = written.get(work.head) ?? (isPlain ? work.head : work.target)
    if (await isAncestor(repository, work.target, tip))
      return this.withTree(tip, tree, { isOurs: tip !== work.head && tip !== work.target })
    return this.merge({ tree, parents: [work.target, tip] }, { from: change.branch, into, message })
  }

  private async reword({ message, parents }: LoggedCommit, into: string): Promise<string[]> {
    const { context, wording } = this
    const topic = topicFor(context, context.change.branchOwner?.id)
    if (parents.length < 2) {
      const theirs = await wording.theirs(byAgent(context, message), topic)
      return [...theirs, ...(await wording.ours(topic))]
    }
    const [kept = ''] = await wording.hide([message])
    const task = /^Wavedeck-Task: (.+)$/m.exec(kept)?.[1]
    const subjects = await wording.forMerge(task ?? context.change.branch, into, topic.change)
    const reworded = subjects.map((subject) => subject + kept.slice(subjectOf(kept).length))
    return [kept, ...reworded, ...subjects]
  }

  /** `original` is used as it is if the new commit would be no different. */
  private async commit(
    { messages, prepared, ...commit }: Description & { tree: string; parents: string[] },
    original?: LoggedCommit,
  ): Promise<string> {
    const { repository } = this.context
    this.signal.throwIfAborted()
    const { offered, accepted } = await firstAccepted(repository, messages, prepared)
    const isSame =
      original?.tree === commit.tree &&
      original.message === offered &&
      original.parents.join() === commit.parents.join() &&
      (!this.signs || (await isSigned(repository, original.id)))
    return isSame ? original.id : commitTree(repository, { ...commit, message: accepted })
  }
}

/** A message without `--merge` can only be for one commit. */
export function styleOf(options: {
  squash?: boolean
  merge?: boolean
  message?: string
}): HistoryStyle {
  if (options.merge) return 'merge'
  return options.squash || options.message ? 'squash' : 'per_task'
}
