import type { Environment } from '../system/environment'

/**
 * What a lead may do with the project's plans. It runs commands that the repository defines, so it
 * needs the user's consent.
 */
export interface Board {
  /** Starts a change, and has the designers draft its plan. Only the user can approve that. */
  draftPlan(idea: string, environment: Environment): Promise<object>
  /** Runs the first task that is ready, and answers when it has ended. */
  runNextStep(
    change: string | undefined,
    environment: Environment,
    signal: AbortSignal,
  ): Promise<object>
}
