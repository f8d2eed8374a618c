import type { Delivery } from '#contract/delivery'
import { Coalescer } from '../system/async'
import { DisposableStore, Emitter, type Disposable } from '../system/lifecycle'
import type { JobGroup } from '../tasks/job'
import { WorktreeWatcher } from '../worktrees/watcher'
import type { DeliveryContext } from './context'
import { readDelivery } from './standing'
import { worktreeOf } from './worktree-work'

/** A save is several writes, and a build many more. */
const SETTLE_MS = 300

/** Whether each group's work is in the user's branch, as Git last told it. */
export class Landings implements Disposable {
  private readonly states = new Map<JobGroup, Delivery['state']>()
  /** Whether the work that was finished at that time is neither landed nor proposed. */
  private readonly reviews = new WeakMap<JobGroup, { finishedAt: string; isOpen: boolean }>()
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

  /** Since when its finished work has waited for the user. Undefined too until Git has been asked. */
  awaitsReviewSince(group: JobGroup): string | undefined {
    const review = this.reviews.get(group)
    return review?.isOpen && review.finishedAt === finishedAt(group) ? review.finishedAt : undefined
  }

  async read(context: DeliveryContext): Promise<Delivery> {
    const { change } = context
    const finished = finishedAt(change)
    const delivery = await readDelivery(context)
    const isMerged = delivery.pullRequest?.state === 'merged' && delivery.isPushed
    const state = isMerged ? 'landed' : delivery.state
    if (state === 'unlanded') this.unwatch(change)
    else await this.watch(context)
    const awaited = this.awaitsReviewSince(change)
    const isOpen = state === 'unlanded' && !delivery.isPushed
    if (finished) this.reviews.set(change, { finishedAt: finished, isOpen })
    if (state !== this.states.get(change) || awaited !== this.awaitsReviewSince(change)) {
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

/** When its last task passed. Undefined while any is open, and if Wavedeck has judged none. */
function finishedAt({ tasks, states }: JobGroup): string | undefined {
  if (tasks.some(({ status }) => status !== 'completed')) return undefined
  const times = states.all.flatMap(({ phase }) => (phase.kind === 'done' ? phase.since : []))
  return times.sort().at(-1)
}
