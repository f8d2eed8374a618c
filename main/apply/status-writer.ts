import type { Task } from '../specs/plan/model'
import { updateStatus } from '../specs/status'
import { Coalescer } from '../system/async'

/** `status.yaml` is a report, and nothing is decided from it, so its updates can be gathered. */
const GATHER_MS = 1000

type Update = Parameters<typeof updateStatus>[2]
export type StatusFields = Record<string, string | number | null>

export class StatusWriter {
  private stageUpdate: Omit<Update, 'tasks'> = {}
  private readonly tasks = new Map<string, StatusFields>()
  private readonly writing = new Coalescer(() => this.write(), GATHER_MS)

  constructor(
    private readonly root: string,
    private readonly change: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  noteTask(id: string, fields: StatusFields): void {
    this.tasks.set(id, { ...this.tasks.get(id), ...fields })
    this.writing.request()
  }

  noteRunStart(): void {
    const now = new Date().toISOString()
    this.noteApply({ status: 'in_progress', started_at: now, completed_at: null })
  }

  /** Writes at once, since the engine may end next. */
  noteRunEnd(tasks: Task[]): void {
    const unmerged = tasks.filter(({ status }) => status !== 'completed')
    const waves = new Set(tasks.map(({ effectiveWave }) => effectiveWave))
    const openWaves = new Set(unmerged.map(({ effectiveWave }) => effectiveWave))
    const hasFailed = unmerged.some(({ status }) => status === 'failed' || status === 'timeout')
    const isComplete = unmerged.length === 0
    this.noteApply({
      status: isComplete ? 'completed' : hasFailed ? 'failed' : 'in_progress',
      completed_at: isComplete ? new Date().toISOString() : null,
      waves_completed: waves.size - openWaves.size,
      waves_total: waves.size,
    })
    this.writing.flush()
  }

  private noteApply(fields: StatusFields): void {
    const apply = { ...this.stageUpdate.stages?.apply, ...fields }
    this.stageUpdate = { currentStage: 'apply', stages: { apply } }
    this.writing.request()
  }

  /** What cannot be written now, to a file that is being edited say, goes with the next update. */
  private write(): void {
    try {
      const tasks = [...this.tasks].map(([id, fields]) => ({ ...fields, id }))
      updateStatus(this.root, this.change, { ...this.stageUpdate, tasks })
      this.stageUpdate = {}
      this.tasks.clear()
    } catch (error) {
      this.onError(error)
    }
  }
}
