import type { Snapshot } from '#contract/fleet'
import { msg, type Message } from '#contract/message'
import { readHead } from '../git/commit'
import type { Checkout } from '../git/core'
import { deleteRefs, setRef } from '../git/refs'
import { captureFiles, type Capture } from '../git/snapshot'
import { JobQueue } from '../system/async'
import { refusal } from '../system/problem'
import { shortened } from '../system/text'
import type { Job } from '../tasks/job'
import type { KeptSnapshot } from '../tasks/state'
import { findByProducts } from './by-products'
import { KeptFiles } from './kept-files'

export const SNAPSHOT_REFS = 'refs/wavedeck/snapshots'

/** A job's snapshots. Each is a commit under a private ref, which no push or fetch carries. */
export class Snapshots {
  /** Each takes the number after the last. */
  private readonly queue = new JobQueue()

  constructor(
    private readonly repository: Checkout,
    private readonly job: Job,
  ) {}

  get all(): KeptSnapshot[] {
    return this.job.state.snapshots
  }

  get(id: number): KeptSnapshot {
    const snapshot = this.all.find((each) => each.id === id)
    if (snapshot) return snapshot
    throw refusal(
      msg('snapshot.unknown', { task: this.job.id, id }),
      msg('snapshot.unknown.remedy'),
    )
  }

  /** The worktree as a commit that no ref holds. Copied files may be secrets, and are left out with what set-up made. */
  async capture(): Promise<Capture> {
    const checkout = { ...this.repository, folder: this.job.place.worktree }
    if (this.job.isTester) {
      // Its files must not become objects that the implementer could read.
      const { id, tree } = await readHead(checkout)
      return { head: id, commit: id, tree }
    }
    return captureFiles(checkout, [
      ...this.job.state.worktree.copied,
      ...(await findByProducts(checkout)),
    ])
  }

  take(cause: Snapshot['cause'], note: Message = ''): Promise<KeptSnapshot> {
    return this.queue.run(async () => this.keep(await this.capture(), cause, note))
  }

  /** For a moment at which everything is committed. */
  takeCommit(commit: string, cause: Snapshot['cause'], note: Message = ''): Promise<KeptSnapshot> {
    return this.queue.run(() => this.keep({ head: commit, commit }, cause, note))
  }

  /** The first one, of a worktree that is being made at `commit`. It counts once that is done. */
  async takeStart(commit: string, making: Promise<unknown>): Promise<void> {
    await this.keep({ head: commit, commit }, 'start', '', making)
  }

  /** Takes the first one, unless there is one. Only a new worktree of ours is sure to have nothing uncommitted. */
  async takeFirst(): Promise<void> {
    const { place, state } = this.job
    if (this.all.length > 0) return
    if (place.isGuest || state.agent.starts > 0) await this.take('start')
    else
      await this.takeCommit(
        (await readHead({ ...this.repository, folder: place.worktree })).id,
        'start',
      )
  }

  async settled(): Promise<void> {
    await this.queue.run(() => Promise.resolve())
  }

  async drop(isDue: (snapshot: KeptSnapshot) => boolean): Promise<void> {
    const ids = this.all.filter(isDue).map(({ id }) => id)
    if (ids.length === 0) return
    this.job.dispatch({ type: 'snapshotsDropped', ids })
    for (const id of ids) new KeptFiles(this.job, id).delete()
    await deleteRefs(
      this.repository,
      ids.map((id) => this.refOf(id)),
    )
  }

  private async keep(
    { head, commit }: Omit<Capture, 'tree'>,
    cause: Snapshot['cause'],
    note: Message,
    after?: Promise<unknown>,
  ): Promise<KeptSnapshot> {
    const id = (this.all.at(-1)?.id ?? 0) + 1
    const snapshot = {
      id,
      at: new Date().toISOString(),
      cause,
      note: shortened(note),
      head,
      commit,
    }
    // Nothing may still be writing when a failure is reported.
    await Promise.all([setRef(this.repository, this.refOf(id), commit), after]).finally(() => after)
    this.job.dispatch({ type: 'snapshotTaken', snapshot })
    return snapshot
  }

  private refOf(id: number): string {
    return `${SNAPSHOT_REFS}/${this.job.group.key}/${this.job.home}/${id}`
  }
}
