import { isDeepStrictEqual } from 'node:util'
import type { Delivery, PullRequest } from '#contract/delivery'
import { msg, type Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import { Coalescer } from '../system/async'
import { DisposableStore, Emitter, type Disposable } from '../system/lifecycle'
import { reason } from '../system/reason'
import type { JobGroup } from '../tasks/job'
import { WorktreeWatcher } from '../worktrees/watcher'
import type { DeliveryContext } from './context'
import { readDelivery } from './standing'
import { worktreeOf } from './worktree-work'

/** A save is several writes, and a build many more. */
const SETTLE_MS = 300

/** How the work stands that was finished at that time. */
interface Review {
  finishedAt: string
  /** It is neither landed nor proposed, or its pull request needs an answer. */
  isOpen: boolean
  /** What happened on its pull request. */
  feedback: Message | null
  isFailing: boolean
}

/** Whether each group's work is in the user's branch, as Git last told it. */
export class Landings implements Disposable {
  private readonly states = new Map<JobGroup, Delivery['state']>()
  /** The work that was landed by the merge of its pull request. */
  private readonly merged = new WeakMap<JobGroup, PullRequest>()
  private readonly reviews = new WeakMap<JobGroup, Review>()
  /** Watches the worktrees of work that has landed, because an edit there is new work to land. */
  private readonly watchers = new Map<JobGroup, Disposable>()
  private readonly changed = new Emitter<JobGroup>()
  private isDisposed = false

  private readonly edited = new Emitter<JobGroup>()
  readonly onDidChange = this.changed.event
  /** An edit has changed whether there is work to land, which no client has asked about. */
  readonly onDidEdit = this.edited.event

  stateOf(group: JobGroup): Delivery['state'] | undefined {
    return this.states.get(group)
  }

  /** Why its work counts as landed, or what its pull request asks for. */
  reasonFor(group: JobGroup): Reason | undefined {
    const feedback = this.openReview(group)?.feedback
    if (feedback) return { code: 'passed', text: feedback }
    if (this.stateOf(group) !== 'landed') return undefined
    const base = this.merged.get(group)?.base
    return base
      ? { code: 'landed', text: msg('reason.pullRequestMerged', { base }) }
      : reason('landed')
  }

  /** Set while its finished work waits for the user. Undefined too until Git has been asked. */
  openReview(group: JobGroup): Review | undefined {
    const review = this.reviews.get(group)
    return review?.isOpen && review.finishedAt === finishedAt(group) ? review : undefined
  }

  async read(context: DeliveryContext): Promise<Delivery> {
    const { change } = context
    const finished = finishedAt(change)
    const delivery = await readDelivery(context)
    const { pullRequest } = delivery
    const isMerged = pullRequest?.state === 'merged' && delivery.isPushed
    const state = isMerged ? 'landed' : delivery.state
    if (state === 'unlanded') this.unwatch(change)
    else await this.watch(context)
    const shown = () => [this.reasonFor(change), this.openReview(change)]
    const before = shown()
    if (isMerged && pullRequest && delivery.state !== 'landed') this.merged.set(change, pullRequest)
    else this.merged.delete(change)
    const feedback = feedbackOn(delivery, context)
    const isOpen = state === 'unlanded' && (!delivery.isPushed || feedback !== null)
    const isFailing = feedback !== null && pullRequest?.ci === 'failed'
    if (finished) this.reviews.set(change, { finishedAt: finished, isOpen, feedback, isFailing })
    if (state !== this.states.get(change) || !isDeepStrictEqual(before, shown())) {
      this.states.set(change, state)
      this.changed.fire(change)
    }
    return delivery
  }

  /** Reads only work that Wavedeck has landed or proposed, since asking Git about each of many agents is slow. */
  async readIfDelivered(context: DeliveryContext): Promise<void> {
    const { landing, pullRequest } = context.record.read()
    if (landing || pullRequest) await this.read(context)
  }

  /** Reads finished work, unless it is known to have been delivered. */
  async readIfFinished(context: DeliveryContext): Promise<void> {
    const finished = finishedAt(context.change)
    const review = this.reviews.get(context.change)
    if (finished && (review?.finishedAt !== finished || review.isOpen)) await this.read(context)
  }

  /** Call when the group's work is no longer what was read. */
  forget(group: JobGroup): void {
    this.states.delete(group)
    this.unwatch(group)
  }

  dispose(): void {
    this.isDisposed = true
    for (const group of this.watchers.keys()) this.forget(group)
  }

  private unwatch(group: JobGroup): void {
    this.watchers.get(group)?.dispose()
    this.watchers.delete(group)
  }

  private async reread(context: DeliveryContext): Promise<void> {
    const before = this.stateOf(context.change)
    await this.read(context)
    if (this.stateOf(context.change) !== before) this.edited.fire(context.change)
  }

  private async watch(context: DeliveryContext): Promise<void> {
    const { change } = context
    const worktree = change.branchOwner && worktreeOf(context, change.branchOwner.id)
    if (!worktree || this.watchers.has(change) || this.isDisposed) return
    const store = new DisposableStore()
    this.watchers.set(change, store)
    // The worktree may be on its way to the trash, and then there is nothing to read.
    const reread = store.add(
      new Coalescer(() => void this.reread(context).catch(() => undefined), SETTLE_MS),
    )
    await store.add(new WorktreeWatcher(worktree, () => reread.request())).start()
  }
}

/** What a pull request that has all the work asks of the user. A comment alone may be no more than praise. */
function feedbackOn(
  { pullRequest, isPushed, conflictsWith }: Delivery,
  { record }: DeliveryContext,
): Message | null {
  if (pullRequest?.state !== 'open' || !isPushed) return null
  const { ci, decision, remarks } = pullRequest
  if (conflictsWith) return msg('pr.conflicts', { base: conflictsWith })
  if (ci === 'failed') return msg('pr.ciFailed')
  if (decision !== 'changes_requested') return null
  // The request stands until the reviewer looks again, so a push after the comments were sent counts as its answer.
  const { feedbackHead } = record.read()
  const hasUnsent = remarks.some(({ sentAt, withheld }) => !sentAt && !withheld)
  return hasUnsent || feedbackHead === pullRequest.head ? msg('pr.changesRequested') : null
}

/** When its last task passed. Undefined while any is open, and if Wavedeck has judged none. */
function finishedAt({ tasks, states }: JobGroup): string | undefined {
  if (tasks.some(({ status }) => status !== 'completed')) return undefined
  const times = states.all.flatMap(({ phase }) => (phase.kind === 'done' ? phase.since : []))
  return times.sort().at(-1)
}
