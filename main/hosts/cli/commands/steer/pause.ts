import type { CliCommand } from '../../cli-command'
import { inThisProject, withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('freeze one, or all')
    .description('freeze one agent, or all of them')
    .argument('[agent]', AGENT_HELP)
    .examples({
      pause: 'freeze every agent',
      'pause fix-login': 'only this one',
    })
    .runs(pause)
}

function pause(id: string | undefined): Promise<number> {
  if (id === undefined) return pauseAll(true)
  return withAgent(id, async (ask, place) => {
    await ask('task.pause', place)
    return report({}, null, `Paused ${idOf(place)}.`)
  })
}

export function pauseAll(paused: boolean): Promise<number> {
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
