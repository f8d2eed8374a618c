import type { ChangeView } from '#contract/project'
import type { AgentState } from '#contract/task'
import { request, type Connection } from '../../engine/connection'

const AT_REST: AgentState[] = ['pending', 'finished', 'failed']

function isAtWork({ run, workflow, tasks }: ChangeView): boolean {
  const isUnderWay = tasks.some(({ state }) => !AT_REST.includes(state))
  return run !== 'idle' || isUnderWay || workflow.next === 'await_draft'
}

export async function hasAgentsAtWork(connection: Connection, project: string): Promise<boolean> {
  // A project whose engine cannot be reached has nothing running that we could stop.
  const state = await request(connection, 'project.get', { project }).catch(() => undefined)
  return state !== undefined && [...state.changes, ...state.agents].some(isAtWork)
}

/** Answers once they are gone. Their work stays. */
export async function stopAgents(connection: Connection, project: string): Promise<void> {
  if (await hasAgentsAtWork(connection, project))
    await request(connection, 'fleet.stop', { project })
}
