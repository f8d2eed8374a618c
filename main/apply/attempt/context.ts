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
import type { Caller } from '../consent'
import { openJobTerminal } from '../job-terminal'
import type { SideJobs } from '../side-jobs'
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
  /** Its candidates' and its tester's worktrees may no longer be needed. */
  afterAttempt(job: Job, caller: Caller): void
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
export interface AttemptContext {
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
  sides: SideJobs
  /** Lends its slot for as long as it waits for another job of its task. */
  idle(wait: () => Promise<void>): Promise<void>
}

export async function openContext(
  { settings, launcher, worktrees, terminals }: AttemptServices,
  given: Pick<AttemptContext, 'job' | 'repository' | 'processes' | 'progress' | 'sides' | 'idle'>,
  stopped: AbortSignal,
): Promise<AttemptContext> {
  const { job, repository, processes, progress } = given
  const briefing = new Briefing(job, repository.folder)
  const checkout = await worktrees.checkoutOf(job, repository)
  checkout.environment.WAVEDECK_TASK_FILE = briefing.file.path
  const planning = new JobPlanning(job, settings)
  const supervisor = new Supervisor({
    ...{ job, settings, launcher, repository, checkout, planning, progress, stopped },
    processes: processes.review,
    onUsage: (usage) => job.dispatch({ type: 'spent', by: 'supervisor', usage }),
    onReview: (review) => job.dispatch({ type: 'reviewed', review }),
  })
  const worktree = new JobWorktree(job, checkout, repository, settings)
  const { terminal } = openJobTerminal(terminals, job)
  return { ...given, worktree, terminal, briefing, planning, supervisor }
}
