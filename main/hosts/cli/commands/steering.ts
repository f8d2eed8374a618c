import { endProcess } from '../../../system/process-identity'
import { counted } from '../../../system/text'
import { UnusableEngine } from '../../socket/attach'
import { isUnderWay } from '../../task-rules'
import { listAgents, taskAt } from '../agent-list'
import { inThisProject, withAgent } from '../engine-session'
import { idOf } from '../find-target'
import { report } from '../output'

/** An engine needs this long at most to end its agents and save their work. */
const ENGINE_GRACE_MS = 15_000

export function pause(id: string | undefined): Promise<number> {
  if (id === undefined) return pauseAll(true)
  return withAgent(id, async (ask, place) => {
    await ask('task.pause', place)
    return report({}, null, `Paused ${idOf(place)}.`)
  })
}

export function resume(id: string | undefined): Promise<number> {
  if (id === undefined) return pauseAll(false)
  return withAgent(id, async (ask, place) => {
    const task = taskAt(await ask('project.get', {}), place)
    const isAtRest =
      task?.state === 'failed' ||
      ['stopped', 'abandoned', 'rewound'].includes(task?.reason.code ?? '')
    await ask(isAtRest ? 'task.run' : 'task.resume', place)
    return report({}, null, `${idOf(place)} goes on.`)
  })
}

export function hurry(id: string): Promise<number> {
  return withAgent(id, async (ask, place) => {
    await ask('task.hurry', place)
    return report({}, null, `${idOf(place)} gets the next free slot.`)
  })
}

export function handOver(
  id: string,
  agent: string,
  options: { message?: string },
): Promise<number> {
  return withAgent(id, async (ask, place) => {
    await ask('task.handOver', { ...place, agent, note: options.message ?? '' })
    return report({}, null, `${idOf(place)} goes on with ${agent}.`)
  })
}

export function kill(id: string, options: { force?: boolean; json?: boolean }): Promise<number> {
  return withAgent(id, async (ask, place) => {
    await ask('task.kill', { ...place, force: options.force ?? false })
    return report(options, { id: idOf(place) }, `${idOf(place)} has ended. Its work is kept.`)
  })
}

export async function stop(options: { json?: boolean }): Promise<number> {
  try {
    const stopped = await stopAgents()
    const summary =
      stopped.length > 0
        ? `Stopped ${counted(stopped.length, 'agent')}. All work is kept.`
        : 'No agent was under way.'
    return report(options, { stopped }, summary)
  } catch (error) {
    if (!(error instanceof UnusableEngine)) throw error
    await endProcess(error.engine.process, ENGINE_GRACE_MS)
    // A new engine ends any agent that the old one left running.
    const result = { stopped: await stopAgents(), endedEngine: error.engine.process.pid }
    return report(options, result, 'Ended the engine and its agents. All work is kept.')
  }
}

/** Gives the ids of the agents that were under way. */
function stopAgents(): Promise<string[]> {
  return inThisProject(async (ask) => {
    const agents = listAgents(await ask('project.get', {}))
    await ask('fleet.stop', {})
    return agents.filter(({ task }) => isUnderWay(task)).map(({ id }) => id)
  })
}

function pauseAll(paused: boolean): Promise<number> {
  return inThisProject(async (ask) => {
    const { agents, changes } = await ask('project.get', {})
    // The pause lasts as long as the engine, which ends when it has nothing to do.
    if (
      paused &&
      [...agents, ...changes].every(
        ({ run, workflow }) => run === 'idle' && workflow.next !== 'await_draft',
      )
    )
      return report({}, null, 'No agent is under way.')
    await ask('fleet.pause', { paused })
    return report(
      {},
      null,
      paused ? 'Everything is paused, until `wavedeck resume`.' : 'Everything goes on.',
    )
  })
}
