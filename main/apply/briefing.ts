import path from 'node:path'
import type { Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import { FolderWatcher } from '../system/folder-watcher'
import type { Disposable } from '../system/lifecycle'
import { copyDocuments, renderBrief, renderFeedback } from './brief'
import { copyImages } from './images'
import { PRIVATE_FOLDER } from './private-folder'
import type { RunContext } from './run-context'
import { TASK_FILE_NAME, TaskFile } from './task-file'
import type { TaskRecord } from './task-records'

/** Older feedback has been acted on or repeated. */
const FEEDBACK_KEPT = 5

/** What passes through a task's file: its brief and feedback to the agent, and the agent's ticks back. */
export class Briefing {
  readonly file: TaskFile

  constructor(
    private readonly context: RunContext,
    private readonly id: string,
    private readonly worktree: string,
  ) {
    this.file = new TaskFile(worktree)
  }

  /** Writes the task file anew, with the documents and images that it refers to. */
  write(task: Task, config: Config): void {
    const { change } = this.context
    const { documentsFolder } = change.home
    const documents = documentsFolder ? copyDocuments(documentsFolder, this.worktree) : []
    this.bringImages()
    this.file.write(renderBrief(change, task, config, documents), task.checklist)
  }

  keepFeedback(feedback: string): void {
    this.remember({ feedback: [...this.record.feedback, feedback].slice(-FEEDBACK_KEPT) })
  }

  /** Appends feedback. If the agent damaged its checklist, or the plan has changed, the file is written anew. */
  giveFeedback(feedback: string, task: Task, config: Config): void {
    this.keepFeedback(feedback)
    this.showFeedback(feedback, task, config)
  }

  showFeedback(feedback: string, task: Task, config: Config): void {
    if (!this.file.matches(task.checklist)) return this.write(task, config)
    this.bringImages()
    this.file.append(renderFeedback(feedback))
  }

  /** Turns the waiting follow-ups into feedback, in one write, so that no crash loses or repeats one. */
  takeFollowUps(): string | undefined {
    const { followUps, feedback } = this.record
    if (followUps.length === 0) return undefined
    const message = `The user says:\n\n${followUps.map(({ text }) => text).join('\n\n')}`
    this.remember({ followUps: [], feedback: [...feedback, message].slice(-FEEDBACK_KEPT) })
    return message
  }

  /** Copies the agent's ticks to the plan. While the plan is broken they wait for the next call. */
  mirrorTicks(): void {
    const { change } = this.context
    change.reload()
    const task = change.find(this.id)
    if (!task || change.problems.length > 0) return
    const ticks = this.file.takeTicks(task.checklist)
    if (ticks.size > 0) change.mark([{ id: this.id, ticks }])
  }

  watchTicks(): Disposable {
    const folders = [
      { folder: this.worktree, names: [PRIVATE_FOLDER] },
      { folder: path.dirname(this.file.path), names: [TASK_FILE_NAME] },
    ]
    const mirror = () => {
      try {
        this.mirrorTicks()
      } catch (error) {
        this.context.log.warn({ err: error, task: this.id }, 'Ticks could not be mirrored')
      }
    }
    return new FolderWatcher(() => folders, mirror)
  }

  private bringImages(): void {
    const { store, change } = this.context
    copyImages(store.taskState(change.name, this.id), this.worktree)
  }

  private get record(): TaskRecord {
    return this.context.change.record(this.id)
  }

  private remember(patch: Partial<TaskRecord>): void {
    this.context.change.updateRecord(this.id, patch)
  }
}
