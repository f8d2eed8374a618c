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
  /** Where there is nothing to land, an edit in the worktree is new work. */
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

  async read(context: DeliveryContext): Promise<Delivery> {
    const { change } = context
    const delivery = await readDelivery(context)
    const isMerged = delivery.pullRequest?.state === 'merged' && delivery.isPushed
    const state = isMerged ? 'landed' : delivery.state
    if (state === 'unlanded') this.unwatch(change)
    else await this.watch(context)
    if (state !== this.states.get(change)) {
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
