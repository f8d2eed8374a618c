import type { Snapshot } from '#contract/fleet'
import { msg, type Message } from '#contract/message'
import { readHead } from '../git/commit'
import type { Checkout } from '../git/core'
import { deleteRefs, setRef } from '../git/refs'
import { captureFiles, type Capture } from '../git/snapshot'
import { isWorktree } from '../git/worktrees/worktree'
import { JobQueue } from '../system/async'
import { refusal } from '../system/problem'
import { shortened } from '../system/text'
import type { Job } from '../tasks/job'
import type { ProjectSettings } from '../tasks/project-settings'
import type { KeptSnapshot } from '../tasks/state'
import { findByProducts } from './by-products'
import { KeptFiles } from './kept-files'
import { RefGuard } from './secrets/ref-guard'

export const SNAPSHOT_REFS = 'refs/wavedeck/snapshots'

interface Occasion {
  cause: Snapshot['cause']
  note?: Message
  /** The commit is known to add no secret, and so is not searched. */
  isClean?: boolean
}

/** A job's snapshots. Each is a commit under a ref of our own, or in a bundle if it holds a secret. */
export class Snapshots {
  /** Each takes the number after the last. */
  private readonly queue = new JobQueue()
  private readonly guard: RefGuard

  constructor(
    private readonly repository: Checkout,
    private readonly job: Job,
    settings: Pick<ProjectSettings, 'config'>,
  ) {
    this.guard = new RefGuard(repository, job, settings)
  }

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
    return this.queue.run(async () => {
      let capture = await this.capture()
      if (await this.guard.uncommitSecrets(capture.head)) capture = await this.capture()
      return this.keep(capture, { cause, note })
    })
  }

  /** For a moment at which everything is committed. */
  takeCommit(commit: string, occasion: Occasion): Promise<KeptSnapshot> {
    return this.queue.run(() => this.keep({ head: commit, commit }, occasion))
  }

  /** For an agent that has ended in the middle of a turn, and may have left a secret on its branch or in its stash. */
  async afterAgent(): Promise<void> {
    const checkout = { ...this.repository, folder: this.job.place.worktree }
    if (!isWorktree(checkout.folder)) return
    const isUndone = await this.queue.run(async () => {
      await this.guard.guardStash()
      return this.guard.uncommitSecrets((await readHead(checkout)).id)
    })
    if (isUndone) await this.take('turn')
  }

  /** The first one, of a worktree that is being made at `commit`. It counts once that is done. */
  async takeStart(commit: string, making: Promise<unknown>): Promise<void> {
    await this.keep({ head: commit, commit }, { cause: 'start', isClean: true }, making)
  }

  /** Takes the first one, unless there is one. Only a new worktree of ours is sure to have nothing uncommitted. */
  async takeFirst(): Promise<void> {
    const { place, state } = this.job
    if (this.all.length > 0) return
    if (place.isGuest || state.agent.starts > 0) await this.take('start')
    else
      await this.takeCommit((await readHead({ ...this.repository, folder: place.worktree })).id, {
        cause: 'start',
        isClean: true,
      })
  }

  async settled(): Promise<void> {
    await this.queue.run(() => Promise.resolve())
  }

  async drop(isDue: (snapshot: KeptSnapshot) => boolean): Promise<void> {
    const ids = this.all.filter(isDue).map(({ id }) => id)
    if (ids.length === 0) return
    this.job.dispatch({ type: 'snapshotsDropped', ids })
    for (const id of ids) {
      new KeptFiles(this.job, id).delete()
      this.guard.bundles.delete(id)
    }
    await deleteRefs(
      this.repository,
      ids.map((id) => this.refOf(id)),
    )
  }

  private async keep(
    { head, commit }: Omit<Capture, 'tree'>,
    { cause, note = '', isClean = false }: Occasion,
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
    // A crash may have left one with this number.
    this.guard.bundles.delete(id)
    const held = isClean ? commit : await this.guard.standIn(commit, id)
    // Nothing may still be writing when a failure is reported.
    await Promise.all([setRef(this.repository, this.refOf(id), held), after]).finally(() => after)
    this.job.dispatch({ type: 'snapshotTaken', snapshot })
    await this.guard.guardStash()
    return snapshot
  }

  private refOf(id: number): string {
    return `${SNAPSHOT_REFS}/${this.job.group.key}/${this.job.home}/${id}`
  }
}
