import { inEnglish } from '#contract/messages/render'
import type { Task } from '../../specs/plan/model'
import { updateStatus, type Fields } from '../../specs/status'
import { Coalescer } from '../../system/async'
import { mergeOf, statusOf } from '../state'
import type { Dispatched } from '../task-store'

/** Nothing is decided from `status.yaml`, so its updates are gathered: the longer the file, the longer the wait. */
const GATHER_MS = 1000
const GATHER_MS_PER_TASK = 30

type Update = Parameters<typeof updateStatus>[2]

/** Reports a change's run, and each task's, in its `status.yaml`. */
export class StatusWriter {
  private stageUpdate: Omit<Update, 'tasks'> = {}
  private readonly tasks = new Map<string, Fields>()
  private readonly writing = new Coalescer(
    () => this.write(),
    () => Math.max(GATHER_MS, this.change.tasks.length * GATHER_MS_PER_TASK),
  )

  constructor(
    private readonly root: string,
    private readonly change: { readonly folder: string; readonly tasks: Task[] },
    private readonly onError: (error: unknown) => void,
  ) {}

  addTask({ id, event, after }: Dispatched, wave: number | null): void {
    const { phase } = after
    const fields: Fields = {
      status: statusOf(after),
      completed_at: phase.kind === 'done' ? phase.since : null,
      commit: mergeOf(after)?.commit ?? null,
      error: phase.kind === 'failed' ? inEnglish(phase.reason.text) : null,
      ...(event.type === 'started' && { wave, agent_id: event.lockId, started_at: after.freshAt }),
      ...('crashes' in event && { retry_count: event.crashes ?? 0 }),
    }
    this.tasks.set(id, { ...this.tasks.get(id), ...fields })
    this.writing.request()
  }

  flush(): void {
    this.writing.flush()
  }

  beginRun(): void {
    const now = new Date().toISOString()
    this.updateStage({ status: 'in_progress', started_at: now, completed_at: null })
  }

  endRun(tasks: Task[]): void {
    const unmerged = tasks.filter(({ status }) => status !== 'completed')
    const waves = new Set(tasks.map(({ effectiveWave }) => effectiveWave))
    const openWaves = new Set(unmerged.map(({ effectiveWave }) => effectiveWave))
    const hasFailed = unmerged.some(({ status }) => status === 'failed' || status === 'timeout')
    const isComplete = unmerged.length === 0
    this.updateStage({
      status: isComplete ? 'completed' : hasFailed ? 'failed' : 'in_progress',
      completed_at: isComplete ? new Date().toISOString() : null,
      waves_completed: waves.size - openWaves.size,
      waves_total: waves.size,
    })
    this.writing.flush()
  }

  private updateStage(fields: Fields): void {
    const apply = { ...this.stageUpdate.stages?.apply, ...fields }
    this.stageUpdate = { currentStage: 'apply', stages: { apply } }
    this.writing.request()
  }

  /** What cannot be written now, to a file that is being edited say, goes with the next update. */
  private write(): void {
    try {
      const tasks = [...this.tasks].map(([id, fields]) => ({ ...fields, id }))
      updateStatus(this.root, this.change.folder, { ...this.stageUpdate, tasks })
      this.stageUpdate = {}
      this.tasks.clear()
    } catch (error) {
      this.onError(error)
    }
  }
}
