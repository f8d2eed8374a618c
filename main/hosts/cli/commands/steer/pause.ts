import { CliCommand } from '../../cli-command'
import { AGENT_HELP } from '../../options'
import { print } from '../../output'
import { openAgent, openProject } from '../../session'

export default new CliCommand()
  .summary('freeze one agent, or all')
  .description('freeze one agent, or all of them')
  .examples({
    pause: 'freeze every agent',
    'pause fix-login': 'only this one',
  })
  .argument('[agent]', AGENT_HELP)
  .action(async (agent) => {
    if (agent === undefined) return pauseAll(true)
    const { ask, place, id } = await openAgent(agent)
    await ask('task.pause', place)
    print(`Paused ${id}.`)
  })

export async function pauseAll(paused: boolean): Promise<void> {
  const { ask } = await openProject()
  const { agents, changes } = await ask('project.get', {})
  const isIdle = [...agents, ...changes].every(
    ({ run, workflow }) => run === 'idle' && workflow.next !== 'await_draft',
  )
  // The pause lasts as long as the engine, which ends when it has nothing to do.
  if (paused && isIdle) return print('No agent is under way.')
  await ask('fleet.pause', { paused })
  print(paused ? 'Everything is paused, until `wavedeck resume`.' : 'Everything goes on.')
}
