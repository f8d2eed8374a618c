import fs from 'node:fs'
import path from 'node:path'
import rewoundPrompt from '../../../resources/prompts/rewound.md?raw'
import { commandName } from '../../agents/claude/slash-command'
import type { Config } from '../../specs/config/model'
import { FolderWatcher } from '../../system/folder-watcher'
import type { Disposable } from '../../system/lifecycle'
import { briefedNow, isBriefOutdated } from '../../tasks/briefed'
import type { Job } from '../../tasks/job'
import { describeNotes } from '../../tasks/reduce'
import type { Note } from '../../tasks/state'
import { copyImages } from '../../worktrees/images'
import { PRIVATE_FOLDER } from '../../worktrees/private-folder'
import { renderFeedback, TASK_FILE_NAME, TaskFile } from '../../worktrees/task-file'
import { copyDocuments, renderBrief, renderEdit, renderTesterBrief } from './brief'

const REPLY_FILE = 'reply.md'
const [REWOUND_OPENING = ''] = rewoundPrompt.split('{{')
const MAX_REPLY_BYTES = 1024 * 1024

/** What passes through a task's file: its brief and feedback to the agent, and the agent's ticks back. */
export class Briefing {
  readonly file: TaskFile
  private readonly worktree: string

  constructor(
    private readonly job: Job,
    private readonly root: string,
  ) {
    this.worktree = job.place.worktree
    this.file = new TaskFile(this.worktree)
  }

  /** Writes the task file anew, with the documents and images that it refers to. */
  write(config: Config): void {
    const { job, worktree } = this
    const { documentsFolder } = job.group
    const documents = documentsFolder ? copyDocuments(documentsFolder, worktree) : []
    copyImages(job.imageFolder, worktree)
    const brief = job.isTester
      ? renderTesterBrief(job, config, { documents, root: this.root })
      : renderBrief(job, config, documents)
    this.file.write(brief, job.task.checklist)
  }

  /**
   * Records that the agent is given the task as it reads now, so `write` must follow. If it was given
   * another text before, this turns the edit into feedback, and gives that.
   */
  takeEdit(): string | undefined {
    const { job } = this
    const text = isBriefOutdated(job) ? renderEdit(job.task, this.file.path) : undefined
    if (text) job.dispatch({ type: 'feedbackGiven', text })
    job.dispatch({ type: 'briefed', briefed: briefedNow(job) })
    return text
  }

  /** That its files were put back, if that was since its last turn. Its conversation still holds the undone work. */
  rewindNotice(): string | undefined {
    const { snapshots, feedback } = this.job.state
    const last = snapshots.findLast(({ cause }) => cause === 'turn' || cause === 'rewind')
    const text = feedback.at(-1)
    return last?.cause === 'rewind' && text?.startsWith(REWOUND_OPENING) ? text : undefined
  }

  /** Appends feedback. If the agent damaged its checklist, or the plan's has changed, the file is written anew. */
  show(feedback: string, config: Config): void {
    const { job } = this
    if (!this.file.matches(job.task.checklist)) {
      // The agent finds new items in the file, but has to be told of any other edit.
      if (!isBriefOutdated(job)) job.dispatch({ type: 'briefed', briefed: briefedNow(job) })
      return this.write(config)
    }
    copyImages(this.job.imageFolder, this.worktree)
    this.file.append(renderFeedback(feedback))
  }

  /**
   * Turns the user's waiting notes into feedback, in one event, so that no crash loses or repeats one.
   * For an agent that has slash commands, it stops at the first of those.
   */
  takeNotes({ hasCommands }: { hasCommands: boolean }): string | undefined {
    const waiting = this.job.state.notes
    const end = hasCommands ? waiting.findIndex(isCommand) : -1
    const notes = end < 0 ? waiting : waiting.slice(0, end)
    this.job.dispatch({ type: 'notesDelivered', count: notes.length })
    return notes.length > 0 ? describeNotes(notes) : undefined
  }

  /** What an agent that has no closing message, as a script has none, left in its place. It is read once. */
  takeReply(): string {
    const file = path.join(path.dirname(this.file.path), REPLY_FILE)
    const stat = fs.lstatSync(file, { throwIfNoEntry: false })
    const text = stat?.isFile() && stat.size <= MAX_REPLY_BYTES ? fs.readFileSync(file, 'utf8') : ''
    if (stat?.isFile()) fs.rmSync(file)
    return text.trim()
  }

  mirrorTicks(): void {
    const { group, id } = this.job
    group.reload()
    const ticks = this.file.takeTicks(group.find(id)?.checklist ?? [])
    if (ticks.size > 0) this.job.tick(ticks)
  }

  watchTicks(onError: (error: unknown) => void): Disposable {
    const folders = [
      { folder: this.worktree, names: [PRIVATE_FOLDER] },
      { folder: path.dirname(this.file.path), names: [TASK_FILE_NAME] },
    ]
    const mirror = () => {
      try {
        this.mirrorTicks()
      } catch (error) {
        onError(error)
      }
    }
    return new FolderWatcher(() => folders, mirror)
  }
}

export function isCommand({ text, isRework }: Note): boolean {
  return !isRework && commandName(text) !== undefined
}
