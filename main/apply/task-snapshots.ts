import type { Snapshot } from '#contract/fleet'
import { rangeSince } from '../git/changed-files'
import type { Checkout } from '../git/core'
import { deleteRefs, setRef } from '../git/refs'
import { captureFiles, type Capture } from '../git/snapshot'
import { Coalescer, JobQueue } from '../system/async'
import { refusal } from '../system/problem'
import { oneLine } from '../system/text'
import type { ChangeState } from './change-state'
import type { KeptSnapshot } from './task-records'

export const SNAPSHOT_REFS = 'refs/wavedeck/snapshots'

const START_DELAY_MS = 300

/** A task's snapshots. Each is a commit under a private ref, which no push or fetch carries. */
export class TaskSnapshots {
  /** Each takes the number after the last. */
  private readonly queue = new JobQueue()
  private start: Coalescer | undefined

  constructor(
    private readonly repository: Checkout,
    private readonly change: ChangeState,
    private readonly task: string,
  ) {}

  get all(): KeptSnapshot[] {
    return this.change.record(this.task).snapshots
  }

  get(id: number): KeptSnapshot {
    const snapshot = this.all.find((each) => each.id === id)
    if (snapshot) return snapshot
    throw refusal(
      `${this.task} has no snapshot ${id}.`,
      'Run `wavedeck rewind` without a number to list them.',
    )
  }

  /** Copied files may be secrets, and are left out. */
  take(cause: Snapshot['cause'], note = ''): Promise<KeptSnapshot> {
    const checkout = { ...this.repository, folder: this.change.worktree(this.task) }
    return this.inTurn(async () => {
      const { copied } = this.change.record(this.task)
      return this.keep(await captureFiles(checkout, copied), cause, note)
    })
  }

  /** For a moment at which everything is committed. */
  takeCommit(commit: string, cause: Snapshot['cause'], note = ''): Promise<KeptSnapshot> {
    return this.inTurn(() => this.keep({ head: commit, commit }, cause, note))
  }

  /** For a new branch. Nothing that an agent does changes where that began, so no agent waits for this. */
  takeStartSoon(onError: (error: unknown) => void): void {
    const { repository, change, task } = this
    const keepStart = async () => {
      const { base } = await rangeSince(
        repository,
        change.baseRef,
        `refs/heads/${change.taskBranch(task)}`,
      )
      await this.keep({ head: base, commit: base }, 'start', '')
    }
    this.start = new Coalescer(() => void this.queue.run(keepStart).catch(onError), START_DELAY_MS)
    this.start.request()
  }

  async settled(): Promise<void> {
    await this.inTurn(() => Promise.resolve())
  }

  async drop(isDue: (snapshot: KeptSnapshot) => boolean): Promise<void> {
    const due = this.all.filter(isDue).map(({ id }) => id)
    if (due.length === 0) return
    this.change.updateRecord(this.task, {
      snapshots: this.all.filter(({ id }) => !due.includes(id)),
    })
    await deleteRefs(
      this.repository,
      due.map((id) => this.refOf(id)),
    )
  }

  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    this.start?.flush()
    return this.queue.run(job)
  }

  private async keep(
    { head, commit }: Omit<Capture, 'tree'>,
    cause: Snapshot['cause'],
    note: string,
  ): Promise<KeptSnapshot> {
    const id = (this.all.at(-1)?.id ?? 0) + 1
    const snapshot = { id, at: new Date().toISOString(), cause, note: oneLine(note), head, commit }
    await setRef(this.repository, this.refOf(id), commit)
    const patch = { snapshots: [...this.all, snapshot] }
    // Its commit is on the branch, and a running task's record is soon written anyway.
    const canWait = commit === head && (cause === 'start' || cause === 'turn')
    if (canWait) this.change.noteRecord(this.task, patch)
    else this.change.updateRecord(this.task, patch)
    return snapshot
  }

  private refOf(id: number): string {
    return `${SNAPSHOT_REFS}/${this.change.name}/${this.task}/${id}`
  }
}
