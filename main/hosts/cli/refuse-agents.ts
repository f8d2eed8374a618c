import { badInput } from '../../system/problem'

/** Some decisions are a person's. An agent has a shell too, and could otherwise make them itself. */
export function refuseAgents(action: string): void {
  if (!process.env.WAVEDECK_TASK_ID) return
  throw badInput({
    message: `An agent may not ${action}.`,
    remedy: 'Run this from your own terminal.',
  })
}
