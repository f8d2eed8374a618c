import { counted } from '../../../system/text'
import { taskAt } from '../agent-list'
import { inThisProject, withAgent } from '../engine-session'
import { idOf } from '../find-target'
import { report } from '../output'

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

export function stop(options: { json?: boolean }): Promise<number> {
  return inThisProject(async (ask) => {
    const running = (await ask('engine.describe', {})).agents
    await ask('fleet.stop', {})
    const stopped = running.map(({ id }) => id)
    const summary =
      stopped.length > 0
        ? `Stopped ${counted(stopped.length, 'agent')}. All work is kept.`
        : 'No agent was under way.'
    return report(options, { stopped }, summary)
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
