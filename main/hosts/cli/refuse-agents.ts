import { badInput } from '../../system/problem'

/**
 * Refuses a command that only a person may run. Agents have a shell too, and could otherwise run
 * it.
 */
export function refuseAgents(action: string): void {
  if (!process.env.WAVEDECK_TASK_ID) return
  throw badInput({
    message: `An agent may not ${action}.`,
    remedy: 'Run this from your own terminal.',
  })
}
