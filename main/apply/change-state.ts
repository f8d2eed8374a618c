import { isDeepStrictEqual } from 'node:util'
import type { CheckRun, Round } from '#contract/evidence'
import type { Problem } from '#contract/problem'
import type { Reason } from '#contract/reason'
import type { TaskStatus } from '#contract/task'
import type { TaskEdit } from '../specs/plan/edit'
import type { Plan, Task } from '../specs/plan/model'
import { NO_STATUS, type Status } from '../specs/status'
import { Coalescer, JobQueue } from '../system/async'
import { Emitter } from '../system/lifecycle'
import { isDiskFault, ProblemError, problemsOf } from '../system/problem'
import { reason } from '../system/reason'
import { PlannedHome, type ChangeHome } from './change-home'
import type { ProjectStore } from './project-store'
import { SpawnedHome, type Spawned } from './spawned-home'
import { TaskRecords, type TaskRecord } from './task-records'

const DISK_RETRY_MS = 2000
const NOTE_MS = 500

/** One change as its files have it. They may be edited by hand at any time, and may be broken for a while. */
export class ChangeState {
  /** The last plan that could be read. */
  plan: Plan = { tasks: [], warnings: [] }
  status: Status = NO_STATUS
  problems: Problem[] = []
  /** What was wrong with the change branch when a run last looked. With no runs, its checks could not be started. */
  baseFailure: { reason: Reason; runs: CheckRun[] } | undefined
  /** The tasks that the last run left to someone else's lock. */
  lastWaits = new Map<string, Reason>()
  /** Guards the change branch, and the worktree in which it is checked. */
  readonly mergeQueue = new JobQueue()
  private heads = new Map<string, string>()
  private byId = new Map<string, Task>()
  private stamp: string | undefined
  private retry: NodeJS.Timeout | undefined
  private recordsLoaded = false
  /** A record could not be saved. */
  private isBehind = false
  private readonly records: TaskRecords
  /** Statuses that wait for the plan to be readable again. */
  private readonly unwritten = new Map<string, TaskStatus>()
  private readonly saving = new Coalescer(() => this.saveNotes(), NOTE_MS)
  private readonly changed = new Emitter()
  private readonly recorded = new Emitter()

  /** The plan or its problems are different. */
  readonly onDidChange = this.changed.event
  /** Something that is known of a task is different. */
  readonly onDidRecord = this.recorded.event

  constructor(
    store: ProjectStore,
    readonly name: string,
    readonly home: ChangeHome = new PlannedHome(store, name),
  ) {
    this.records = new TaskRecords(store.changeState(name))
    this.reload()
  }

  /** Null for a change with a plan. */
  get spawned(): Spawned | null {
    return this.home instanceof SpawnedHome ? this.home.spawned : null
  }

  updateSpawned(patch: Partial<Spawned>): void {
    if (this.home instanceof SpawnedHome) this.home.update(patch)
  }

  get branch(): string {
    return this.home.branch
  }

  get baseRef(): string {
    return this.home.baseRef
  }

  taskBranch(id: string): string {
    return this.home.taskBranch(id)
  }

  worktree(id: string): string {
    return this.home.worktree(id)
  }

  /** The tasks that have run, whether or not the plan still has them. */
  get recordedIds(): string[] {
    return this.records.ids
  }

  find(id: string): Task | undefined {
    return this.byId.get(id)
  }

  task(id: string): Task {
    const task = this.find(id)
    if (task) return task
    const remedy = `Run \`wavedeck list tasks -c ${this.name}\` to see its tasks.`
    throw new ProblemError({
      code: 'bad_input',
      message: `The change "${this.name}" has no task "${id}".`,
      remedy,
    })
  }

  /** Cheap when nothing has changed. */
  reload(): void {
    const stamp = this.home.stamp()
    if (stamp === this.stamp && this.recordsLoaded) return
    this.stamp = stamp
    try {
      if (!this.recordsLoaded) this.records.load()
      this.recordsLoaded = true
      if (this.isBehind) this.saveRecords()
      this.status = this.home.readStatus()
      this.adopt(this.home.readPlan(this.unwritten))
      this.unwritten.clear()
      this.problems = [...this.records.lost.values()].flat()
    } catch (error) {
      this.problems = problemsOf(error)
      if (isDiskFault(error)) this.retryLater()
    }
    this.changed.fire()
  }

  /** Splices the plan as it is on disk now, so an edit made outside is never overwritten. */
  edit(splice: (text: string, file: string) => string): void {
    this.adopt(this.home.edit(splice))
    this.changed.fire()
  }

  mark(edits: TaskEdit[]): void {
    this.adopt(this.home.mark(edits))
    this.changed.fire()
  }

  setStatus(id: string, status: TaskStatus): void {
    this.unwritten.set(id, status)
    this.reloadAnyway()
  }

  /** The tasks of a wave start together, and share one write. */
  async markStarted(id: string): Promise<void> {
    this.unwritten.set(id, 'in_progress')
    await Promise.resolve()
    if (this.unwritten.has(id)) this.reloadAnyway()
  }

  /** For a task that is not under way. */
  markStopped(id: string, why = reason('stopped')): void {
    const ended = { state: 'pending', reason: why, since: new Date().toISOString() } as const
    this.updateRecord(id, { ended, processTag: null })
    this.setStatus(id, 'pending')
  }

  record(id: string): TaskRecord {
    return this.records.get(id)
  }

  /** On a full disk the change is held, and the record waits in memory. Only an intent must be on disk before anything goes on. */
  updateRecord(id: string, patch: Partial<TaskRecord>): void {
    try {
      this.records.update(id, patch)
      this.records.save(id)
    } catch (error) {
      if (!isDiskFault(error)) throw error
      this.isBehind = true
      if (this.problems.length === 0) this.reloadAnyway()
      if (patch.landing || patch.removal || patch.processTag) throw error
    } finally {
      this.recorded.fire()
    }
  }

  /** For what the next step would find out again. It is saved with the task's next update, or soon. */
  noteRecord(id: string, patch: Partial<TaskRecord>): void {
    this.records.update(id, patch)
    this.saving.request()
    this.recorded.fire()
  }

  /** The tasks whose records cannot be read. The change cannot run until each is replaced. */
  get lostIds(): string[] {
    return [...this.records.lost.keys()]
  }

  replaceLostRecord(id: string, rebuilt: Partial<TaskRecord>): void {
    this.records.setAside(id)
    this.updateRecord(id, rebuilt)
    this.reloadAnyway()
  }

  get hasUnmergedEvidence(): boolean {
    return this.records.some(({ rounds, merged, landing, removal }) => {
      // A spawned agent's branch is what gets delivered, so a commit counts even after it has passed.
      const isOpen = this.spawned ? !removal : !merged && !landing
      return rounds.length > 0 && isOpen
    })
  }

  /** The commit that each task's branch is at. */
  setHeads(heads: Map<string, string>): void {
    if (isDeepStrictEqual(heads, this.heads)) return
    this.heads = heads
    this.recorded.fire()
  }

  /** A task's last round, unless it has a newer commit: then that evidence is void. */
  currentRound(id: string): Round | undefined {
    const { rounds, merged, landing } = this.record(id)
    const last = rounds.at(-1)
    const mergedHead = this.spawned ? undefined : (merged ?? landing)?.head
    const head = mergedHead ?? this.heads.get(id) ?? last?.commit
    return last?.commit === head ? last : undefined
  }

  private saveRecords(): void {
    this.records.saveAll()
    this.isBehind = false
  }

  private saveNotes(): void {
    try {
      this.records.saveAll()
    } catch {
      // This tries again, and holds the change with the reason.
      this.isBehind = true
      this.reloadAnyway()
    }
  }

  private reloadAnyway(): void {
    this.stamp = undefined
    this.reload()
  }

  /** Nothing tells us when a disk has room again. */
  private retryLater(): void {
    clearTimeout(this.retry)
    this.retry = setTimeout(() => this.reloadAnyway(), DISK_RETRY_MS).unref()
  }

  private adopt(plan: Plan): void {
    this.plan = plan
    this.byId = new Map(plan.tasks.map((task) => [task.id, task]))
  }
}
