import type { CheckRun } from '#contract/evidence'
import type { Reason } from '#contract/reason'
import type { Commit } from '../../git/commit'
import type { Config } from '../../specs/config/model'
import type { Environment } from '../../system/environment'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import type { Check } from '../checks'
import type { Waiter } from './slots'

/** Checks to run on one commit, in order. A later one sees what an earlier one built. */
export interface Trial extends Waiter {
  commit: Commit
  tree: CheckRun['tree']
  checks: Check[]
  config: Config
  /** The user's environment, with the change's and the task's names where there are any. */
  environment: Environment
  signal: AbortSignal
  /** Which stored results will do. By default those that passed, since a failure may have been mended from outside. */
  reuse?: 'passed' | 'any' | 'none'
  /**
   * Set where a failure is expected, or does not yet count against the task. The check is then
   * repeated only if its output shows that another check interfered.
   */
  trustsFailure?: boolean
  stopsAtFailure?: boolean
  /** Opens the sandbox further, for this trial alone. */
  sandboxRules?: string[]
  /** Files to lay over the commit. The checkout, the logs and the results are then kept where no agent can read them. */
  sealed?: { digest: string; files: Map<string, { content: Buffer }> }
  timeoutMs?: number
  /** Whose code it is, for whoever watches. */
  subject?: string
  onStart?(command: string): void
}

/** Tells a card whether its checks wait or run. */
export function progressReports(report: (why: Reason) => void): Pick<Trial, 'onWait' | 'onStart'> {
  return {
    onWait: (place) => report(reason('waits_for_check', { place })),
    onStart: (command) => report(reason('checking', { command: oneLine(command) })),
  }
}

/** The environment of a group's checks, and of one of its jobs' where that is given. */
export function environmentFor(
  environment: Environment,
  change: string,
  task?: string,
): Environment {
  return { ...environment, WAVEDECK_CHANGE: change, ...(task && { WAVEDECK_TASK_ID: task }) }
}
