import { endProcess } from '../../../../system/process-identity'
import { counted } from '../../../../system/text'
import { UnusableEngine } from '../../../socket/attach'
import { isUnderWay } from '../../../task-rules'
import { listAgents } from '../../agent-list'
import type { CliCommand } from '../../cli-command'
import { inThisProject } from '../../engine-session'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('end all')
    .description('end every agent of this project; their work stays')
    .json()
    .examples({
      stop: 'end them all, and keep their work',
    })
    .runs(stop)
}

/** An engine needs this long at most to end its agents and save their work. */
const ENGINE_GRACE_MS = 15_000

async function stop(options: { json?: boolean }): Promise<number> {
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
