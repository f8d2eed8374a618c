import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Message } from '#contract/message'
import { createPlanningCommand, createPlanningFiles } from '../../gate/planning/create'
import { readPlanningFiles, type PlanningFiles } from '../../gate/planning/read'
import { PlanningReminder } from '../../gate/planning/reminder'
import { whatIsOpen } from '../../gate/planning/requirement'
import type { PlanningConfig } from '../../specs/config/model'
import { writeFileAtomic } from '../../system/files'
import { FolderWatcher } from '../../system/folder-watcher'
import type { Disposable } from '../../system/lifecycle'
import { oneLine } from '../../system/text'
import type { Job } from '../../tasks/job'
import type { ProjectSettings } from '../../tasks/project-settings'
import { recordPlanningFiles } from '../../worktrees/own-planning-files'

/** An agent's planning files: created, read back to it, shown to the user, and kept when the task ends. */
export class JobPlanning {
  private readonly reminder = new PlanningReminder()
  private readonly worktree: string

  constructor(
    private readonly job: Job,
    private readonly settings: Pick<ProjectSettings, 'config'>,
  ) {
    this.worktree = job.place.worktree
  }

  /** Call before the agent starts. */
  open({ hasSlashCommands }: { hasSlashCommands: boolean }): Disposable {
    const { enabled, autoInit, files } = this.config
    if (autoInit) this.create()
    if (enabled && hasSlashCommands) createPlanningCommand(this.worktree, files, { ignored: true })
    this.read()
    const plan = path.join(this.worktree, files.taskPlan)
    const folders = [{ folder: path.dirname(plan), names: [path.basename(plan)] }]
    return new FolderWatcher(
      () => folders,
      () => this.read(),
    )
  }

  /** The record keeps the last plan that was seen, so deleting the file does not get past `require_complete`. */
  read(): PlanningFiles | null {
    const planning = readPlanningFiles(this.worktree, this.config)
    if (planning && !isDeepStrictEqual(planning.status, this.job.state.evidence.planning)) {
      this.job.dispatch({ type: 'planningRead', planning: planning.status })
    }
    return planning
  }

  /** What `require_complete` refuses the stop for, if anything. */
  whatIsOpen(): Message | undefined {
    const planning = this.read()
    if (!this.config.requireComplete || !this.job.state.evidence.planning) return undefined
    return whatIsOpen(
      planning?.status ?? null,
      planning?.files[0]?.name ?? this.config.files.taskPlan,
    )
  }

  /** Copies the files beside the task's record, since they are never merged and a worktree may go. */
  keep(): void {
    for (const { name, text } of this.read()?.files ?? []) {
      writeFileAtomic(path.join(this.job.stateFolder, 'planning', path.basename(name)), text)
    }
  }

  beforeStep(): string | undefined {
    const planning = this.read()
    const [plan] = planning?.files ?? []
    return planning && plan ? this.reminder.beforeStep(planning.status, plan.name) : undefined
  }

  afterEdit(file: string): string | undefined {
    const names = this.read()?.files.map(({ name }) => name) ?? []
    const [plan] = names
    const edited = path.relative(this.worktree, file)
    if (edited === plan) this.reminder.afterPlanUpdate()
    return plan === undefined || names.includes(edited) ? undefined : this.reminder.afterEdit(plan)
  }

  onPrompt(prompt: string): void {
    if (this.config.enabled && /^\/planning(\s|$)/.test(prompt.trim())) this.create()
  }

  onContextLost(): void {
    this.reminder.forget()
  }

  private create(): void {
    recordPlanningFiles(
      this.worktree,
      createPlanningFiles(this.worktree, this.config.files, oneLine(this.job.task.name)),
    )
  }

  private get config(): PlanningConfig {
    return this.settings.config.planning
  }
}
