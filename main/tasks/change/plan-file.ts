import type { Problem } from '#contract/problem'
import type { TaskStatus } from '#contract/progress'
import { planFile } from '../../specs/paths'
import { markPlan, readPlan, updatePlan, yamlPlanFile } from '../../specs/plan/file'
import type { Plan, Task } from '../../specs/plan/model'
import { Coalescer } from '../../system/async'
import { stampOfFile } from '../../system/files'
import type { Disposable } from '../../system/lifecycle'
import { isDiskFault, problemsOf } from '../../system/problem'
import { editTowards, projectTask, withTicks, type PendingTicks } from './projection'
import { DISK_RETRY_MS, type TaskStore } from '../task-store'

/** A write rewrites the whole file, so a larger plan gathers its edits for longer. Each task then costs the same. */
const DELAY_MS_PER_TASK = 40
const WRITTEN_AT_ONCE_UP_TO = 5

interface Pending {
  status?: TaskStatus
  ticks: PendingTicks
}

/** A change's `tasks.md`, read with the tasks' states over it, and written from them. It may be edited or broken at any time. */
export class PlanFile implements Disposable {
  /** The last plan that could be read, as it is written. */
  written: Plan = { tasks: [], warnings: [] }
  problems: Problem[] = []
  private actual: Map<string, Task> | undefined
  private stamp: string | undefined
  private readonly pending = new Map<string, Pending>()
  private hasDiskFault = false
  private readonly writing = new Coalescer(
    () => this.flush(),
    () =>
      this.problems.length > 0 ? DISK_RETRY_MS : this.written.tasks.length * DELAY_MS_PER_TASK,
  )

  constructor(
    private readonly root: string,
    /** Relative to the folder of changes. */
    private readonly folder: () => string,
    private readonly states: TaskStore,
    private readonly onChange: () => void,
  ) {}

  /** By id, in the order of the plan. */
  get tasks(): ReadonlyMap<string, Task> {
    this.actual ??= new Map(this.written.tasks.map((task) => [task.id, this.project(task)]))
    return this.actual
  }

  get isWritten(): boolean {
    return this.pending.size === 0
  }

  /** Cheap when nothing has changed. */
  reload(): void {
    if (this.stampNow() === this.stamp) return
    this.attempt(() => readPlan(this.root, this.folder()))
    if (this.pending.size > 0 && this.problems.length === 0) this.writing.request()
  }

  /** Splices the plan as it is on disk now, so that an edit made outside is never overwritten. */
  edit(splice: (text: string, file: string) => string): void {
    this.flush()
    this.adopt(updatePlan(this.root, this.folder(), splice))
    this.onChange()
  }

  /** Call when the states have changed in a way that is not to be written. */
  refresh(): void {
    this.actual = undefined
    this.onChange()
  }

  setStatus(id: string, status: TaskStatus): void {
    this.queue(id, (pending) => (pending.status = status))
  }

  tick({ id, checklist }: Task, ticks: Map<number, boolean>): void {
    this.queue(id, (pending) => {
      for (const [index, checked] of ticks)
        pending.ticks.set(index, { text: checklist[index]?.text ?? '', checked })
    })
  }

  /** Writes every status and tick that the file lacks. While it is broken or missing, they wait. */
  flush(): void {
    this.writing.cancel()
    this.reload()
    // A stopped task may have lost its lock to another program, which now writes its cell.
    const isOurs = ({ id }: Task) =>
      this.pending.has(id) || this.states.get(id).phase.kind !== 'stopped'
    const edits = this.written.tasks
      .filter(isOurs)
      .flatMap((task) => editTowards(task, this.project(task)) ?? [])
    if (this.problems.length > 0 && !this.hasDiskFault) return
    this.attempt(() => {
      const plan = edits.length > 0 ? markPlan(this.root, this.folder(), edits) : this.written
      this.pending.clear()
      return plan
    })
  }

  dispose(): void {
    if (!this.isWritten) this.flush()
    this.writing.dispose()
  }

  private queue(id: string, update: (pending: Pending) => unknown): void {
    const pending = this.pending.get(id) ?? { ticks: new Map() }
    update(pending)
    this.pending.set(id, pending)
    this.actual = undefined
    if (this.written.tasks.length <= WRITTEN_AT_ONCE_UP_TO) this.flush()
    else this.writing.request()
    this.onChange()
  }

  private project(task: Task): Task {
    const state = this.states.get(task.id)
    const pending = this.pending.get(task.id)
    if (!pending) return projectTask(task, state)
    const ticked = withTicks(task, pending.ticks)
    // An idle task has no status of its own, and is pending only because it was just sent back.
    const status = pending.status === 'completed' ? 'in_progress' : (pending.status ?? task.status)
    return projectTask({ ...ticked, status }, state)
  }

  private attempt(step: () => Plan): void {
    const stamp = this.stampNow()
    try {
      this.adopt(step())
    } catch (error) {
      this.stamp = stamp
      this.problems = problemsOf(error)
      this.hasDiskFault = isDiskFault(error)
      if (this.hasDiskFault) this.writing.request()
    }
    this.onChange()
  }

  private adopt(plan: Plan): void {
    this.stamp = this.stampNow()
    this.written = plan
    this.actual = undefined
    this.problems = []
    this.hasDiskFault = false
  }

  private stampNow(): string {
    return [planFile, yamlPlanFile]
      .map((fileOf) => stampOfFile(fileOf(this.root, this.folder())))
      .join(' ')
  }
}
