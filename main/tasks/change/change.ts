import { isDeepStrictEqual } from 'node:util'
import type { Problem } from '#contract/problem'
import { assertChangeName } from '../../specs/changes'
import { changeFolder, statusFile } from '../../specs/paths'
import type { Plan, Task } from '../../specs/plan/model'
import { NO_STATUS, readStatus, type Status } from '../../specs/status'
import { stampOfFile } from '../../system/files'
import type { Clock } from '../../system/clock'
import { problemsOf } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'
import { changeBranch, namedLike, taskBranch } from '../branches'
import { folderIdOf, signatureOf, writeChangeRecord, type ChangeRecord } from './change-record'
import { JobGroup, type Destination, type JobPlace } from '../job'
import { PlanFile } from './plan-file'
import { readSideId } from '../side-ids'
import { statusOf } from '../state'
import { StatusWriter } from './status-writer'
import type { Dispatched } from '../task-store'

export interface ChangeHost {
  store: ProjectStore
  clock: Pick<Clock, 'now'>
  /** Where a failed write goes. Null for a reader, which writes nothing. */
  onError: ((error: unknown) => void) | null
}

/** A change in `.cc-spec/changes/`. Its plan makes its jobs, and they merge into its branch. */
export class Change extends JobGroup {
  readonly prompt = null
  name: string
  /** Relative to the folder of changes: its name, or its place in the archive. */
  folder: string
  /** False once its folder is archived or deleted. Its work can still be reviewed and landed. */
  isPresent = true
  status: Status = NO_STATUS

  private statusStamp: string | undefined
  private statusProblems: Problem[] = []
  private readonly planFile: PlanFile
  private readonly report: StatusWriter

  constructor(
    private readonly host: ChangeHost,
    key: string,
    public record: ChangeRecord,
    /** A change that has never had a state leaves nothing on disk. */
    public isSaved: boolean,
  ) {
    super(host.store, key, host.clock)
    this.name = this.folder = record.name
    const { root } = host.store
    this.planFile = new PlanFile(
      root,
      () => this.folder,
      this.states,
      () => this.changed.fire(),
    )
    this.report = new StatusWriter(root, this, (error) => host.onError?.(error))
    this.states.onDidDispatch((dispatched) => this.project(dispatched))
    this.states.onDidChangeProblems(() => this.planFile.refresh())
  }

  get destination(): Destination {
    return { kind: 'shared', branch: this.record.branch }
  }

  override get remoteName(): string {
    return this.record.remoteName
  }

  override get remoteBranch(): string {
    return changeBranch(this.record.remoteName)
  }

  get isArchived(): boolean {
    return this.folder.startsWith('archive/')
  }

  /** Release 0.1.0 recorded no origin, so a task that has run counts too. */
  get hasStarted(): boolean {
    return this.record.origin !== null || this.states.all.some(({ freshAt }) => freshAt)
  }

  get documentsFolder(): string {
    return changeFolder(this.store.root, this.folder)
  }

  get tasks(): Task[] {
    return [...this.planFile.tasks.values()]
  }

  get plan(): Plan {
    return { tasks: this.tasks, warnings: this.planFile.written.warnings }
  }

  /** The tasks with the statuses that `tasks.md` gives them. */
  get writtenTasks(): Task[] {
    return this.planFile.written.tasks
  }

  override get problems(): Problem[] {
    const own = this.statusProblems.length > 0 ? this.statusProblems : this.planFile.problems
    return [...super.problems, ...own]
  }

  protected findTask(id: string): Task | undefined {
    return this.planFile.tasks.get(id)
  }

  placeOf(id: string): JobPlace {
    return {
      branch: namedLike(this.branch, taskBranch(this.key, id)),
      base: `refs/heads/${this.branch}`,
      worktree: this.store.worktree(this.key, id),
      ownsBranch: true,
      isGuest: false,
    }
  }

  override tick(id: string, ticks: Map<number, boolean>): void {
    this.planFile.tick(this.task(id), ticks)
  }

  edit(splice: (text: string, file: string) => string): void {
    this.planFile.edit(splice)
  }

  override reload(): void {
    this.reloadStatus()
    this.planFile.reload()
    if (this.isSaved && this.isPresent) this.tryToUpdate(this.identity())
  }

  update(patch: Partial<ChangeRecord>): void {
    const record = { ...this.record, ...patch }
    if (this.isSaved && isDeepStrictEqual(record, this.record)) return
    if (this.host.onError) writeChangeRecord(this.store, this.key, record)
    this.record = record
    this.isSaved = true
  }

  override beginRun(): void {
    this.tryToUpdate({ ...this.identity(), isReported: false })
    this.report.beginRun()
  }

  /** Writes at once, since the engine may end next. */
  override endRun(): void {
    this.report.endRun(this.tasks)
    this.finishReport()
  }

  /** Writes into `tasks.md` the results that a crash kept out of it. A file that the user has put back since is left alone. */
  finishReport(): void {
    if (!this.isSaved || this.record.isReported) return
    this.planFile.flush()
    this.reloadStatus()
    this.tryToUpdate({ ...this.identity(), isReported: this.planFile.isWritten })
  }

  override dispose(): void {
    super.dispose()
    this.planFile.dispose()
    this.report.flush()
  }

  private project(dispatched: Dispatched): void {
    const { id, event, before, after } = dispatched
    if (!this.isSaved) this.tryToUpdate(this.identity())
    if (readSideId(id)) return
    const status = statusOf(after)
    const isReopened = after.reopenedAt !== before.reopenedAt
    if (after.phase.kind === before.phase.kind && event.type !== 'started' && !isReopened) return
    if (after.phase.kind === 'merging' || event.type === 'roundFailed') return
    if (event.type === 'stopped' && event.isLost) return this.planFile.refresh()

    this.report.addTask(dispatched, this.find(id)?.wave ?? null)
    this.planFile.setStatus(id, status)
    // An idle task goes by its cell, so a crash must not leave "completed" there.
    if (isReopened) this.planFile.flush()
  }

  private identity(): Partial<ChangeRecord> {
    return {
      folderId: folderIdOf(this.documentsFolder) ?? this.record.folderId,
      signature: signatureOf(this.status) ?? this.record.signature,
    }
  }

  private tryToUpdate(patch: Partial<ChangeRecord>): void {
    try {
      this.update(patch)
    } catch (error) {
      this.host.onError?.(error)
    }
  }

  private reloadStatus(): void {
    const stamp = stampOfFile(statusFile(this.store.root, this.folder))
    if (stamp === this.statusStamp) return
    this.statusStamp = stamp
    try {
      if (this.isPresent) assertChangeName(this.folder)
      this.status = readStatus(this.store.root, this.folder)
      this.statusProblems = []
    } catch (error) {
      this.statusProblems = problemsOf(error)
    }
    this.changed.fire()
  }
}
