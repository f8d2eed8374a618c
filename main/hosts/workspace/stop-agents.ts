import type { ChangeView } from '#contract/project'
import { request, type Connection } from '../../engine/connection'
import { isUnderWay } from '../task-rules'

function isAtWork({ run, workflow, tasks }: ChangeView): boolean {
  return run !== 'idle' || tasks.some(isUnderWay) || workflow.next === 'await_draft'
}

export async function hasAgentsAtWork(connection: Connection, project: string): Promise<boolean> {
  // A project whose engine cannot be reached has nothing running that we could stop.
  const state = await request(connection, 'project.get', { project }).catch(() => undefined)
  return state !== undefined && [...state.changes, ...state.agents].some(isAtWork)
}

/** Resolves once the agents have ended. Their work is kept. */
export async function stopAgents(connection: Connection, project: string): Promise<void> {
  if (await hasAgentsAtWork(connection, project))
    await request(connection, 'fleet.stop', { project })
}
