import type { Problem } from '#contract/problem'
import type { Reason } from '#contract/reason'
import type { HookServer } from '../agents/hook-server'
import type { ProjectPermissions } from '../agents/permissions'
import type { RateLimits } from '../agents/rate-limits'
import type { ResolvedRoles } from '../agents/roles/resolve'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config'
import type { JobQueue } from '../system/async'
import type { Log } from '../system/logs/log'
import type { TerminalRegistry } from '../terminal/terminal-registry'
import type { ChangeState } from './change-state'
import type { Approvals } from './consent'
import type { Board } from './lead/board'
import type { ProjectStore } from './project-store'
import type { StatusWriter } from './status-writer'
import type { TaskPorts } from './task-ports'

/** What all of a project's runs share. */
export interface ProjectServices {
  store: ProjectStore
  /** `config` is the last one that could be read. */
  settings: { readonly config: Config; readonly problems: Problem[]; currentRoles(): ResolvedRoles }
  approvals: Approvals
  terminals: TerminalRegistry
  hooks: HookServer
  permissions: ProjectPermissions
  rateLimits: RateLimits
  ports: TaskPorts
  /** A Claude Code plugin with Wavedeck's slash commands. A lead has others. */
  commandsFolder(options: { forLead: boolean }): string
  board: Board
  /** A budget may have been reached. */
  noteSpending(): void
  /** A task's agent may have changed files. */
  noteActivity(change: string, task: string): void
  log: Log
  /** Git cannot add two worktrees at once. */
  worktreeQueue: JobQueue
  /** Set-up and checks are heavy, and have a cap of their own. */
  commandQueue: JobQueue
}

/** What the tasks of one run share. */
export interface RunContext extends ProjectServices {
  change: ChangeState
  /** The user's checkout, with the environment of the client that started the run. */
  repository: Checkout
  /** A spawned agent has no `status.yaml`. */
  status: StatusWriter | undefined
  /** Replaces every profile's timeout. */
  timeoutMs?: number
  /** False unless the task's files were checked out ahead of its turn. */
  adoptSpare?(id: string): Promise<boolean>
  /** Why nothing may start or be judged now. While there is none, the plan and configuration are sound and approved. */
  hold(): Reason | undefined
}
