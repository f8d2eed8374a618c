import { endProcess } from '../../../../system/processes/process-identity'
import { counted } from '../../../../system/text'
import { UnusableEngine } from '../../../socket/attach'
import { isUnderWay } from '../../../task-rules'
import { listAgents } from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { report } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('end every agent')
  .description('end every agent of this project; their work stays')
  .examples({ stop: 'end them all, and keep their work' })
  .addOption(jsonOption)
  .action(async (options) => {
    try {
      const stopped = await stopAgents()
      const summary =
        stopped.length > 0
          ? `Stopped ${counted(stopped.length, 'agent')}. All work is kept.`
          : 'No agent was under way.'
      report(options, { stopped }, summary)
    } catch (error) {
      if (!(error instanceof UnusableEngine)) throw error
      await endProcess(error.engine.process, ENGINE_GRACE_MS)
      // A new engine ends any agent that the old one left running.
      const result = { stopped: await stopAgents(), endedEngine: error.engine.process.pid }
      report(options, result, 'Ended the engine and its agents. All work is kept.')
    }
  })

/** An engine needs this long at most to end its agents and save their work. */
const ENGINE_GRACE_MS = 15_000

/** Gives the ids of the agents that were under way. */
async function stopAgents(): Promise<string[]> {
  const { ask } = await openProject()
  const agents = listAgents(await ask('project.get', {}))
  await ask('fleet.stop', {})
  return agents.filter(({ task }) => isUnderWay(task)).map(({ id }) => id)
}
