import type { AgentLauncher } from '../../agents/launcher'
import type { Board } from '../../delegation/board'
import type { CheckRunner } from '../../gate/check-runner'
import { Supervisor } from '../../gate/supervisor/supervisor'
import type { Checkout } from '../../git/core'
import type { Clock } from '../../system/clock'
import type { Log } from '../../system/logs/log'
import type { Job } from '../../tasks/job'
import type { JobProcesses } from '../../tasks/processes'
import type { ProjectSettings } from '../../tasks/project-settings'
import type { Terminal } from '../../terminal/terminal'
import type { TerminalRegistry } from '../../terminal/terminal-registry'
import { JobWorktree } from '../../worktrees/job-worktree'
import type { Worktrees } from '../../worktrees/worktrees'
import { openJobTerminal } from '../job-terminal'
import { Briefing } from './briefing'
import { JobPlanning } from './planning'
import type { Progress } from './progress'

/** What an agent's tools and hooks reach in the layers above. */
export interface AgentLinks {
  board: Board
  /** A Claude Code plugin with Wavedeck's slash commands. A lead has others. */
  commandsFolder(options: { forLead: boolean }): string
  /** The job's agent may have changed files. */
  onActivity(job: Job): void
}

/** The parts of a project that an attempt uses. */
export interface AttemptServices {
  settings: ProjectSettings
  launcher: AgentLauncher
  worktrees: Worktrees
  checks: CheckRunner
  terminals: TerminalRegistry
  links: AgentLinks
  clock: Clock
  log: Log
}

/** Where one attempt takes place. */
export interface Site {
  job: Job
  /** The user's checkout, with the environment of the client that started the run. */
  repository: Checkout
  worktree: JobWorktree
  terminal: Terminal
  processes: JobProcesses
  progress: Progress
  briefing: Briefing
  planning: JobPlanning
  supervisor: Supervisor
}

export async function openSite(
  { settings, launcher, worktrees, terminals }: AttemptServices,
  {
    job,
    repository,
    processes,
    progress,
  }: Pick<Site, 'job' | 'repository' | 'processes' | 'progress'>,
  stopped: AbortSignal,
): Promise<Site> {
  const briefing = new Briefing(job)
  const checkout = await worktrees.checkoutOf(job, repository)
  checkout.environment.WAVEDECK_TASK_FILE = briefing.file.path
  const planning = new JobPlanning(job, settings)
  const supervisor = new Supervisor({
    ...{ job, settings, launcher, repository, checkout, planning, progress, stopped },
    processes: processes.review,
    onUsage: (usage) => job.dispatch({ type: 'spent', by: 'supervisor', usage }),
    onReview: (review) => job.dispatch({ type: 'reviewed', review }),
  })
  const worktree = new JobWorktree(job, checkout, repository)
  const { terminal } = openJobTerminal(terminals, job)
  return {
    job,
    repository,
    worktree,
    terminal,
    processes,
    progress,
    briefing,
    planning,
    supervisor,
  }
}
