import { taskAt } from '../../printing/agent-list'
import { CliCommand } from '../../cli-command'
import { AGENT_HELP } from '../../options'
import { print } from '../../output'
import { openAgent } from '../../session'
import { pauseAll } from './pause'

export default new CliCommand()
  .summary('resume one agent, or all')
  .description('resume one agent or all, after a pause, a stop, a spent budget or a take-over')
  .examples({
    resume: 'let every agent go on',
    'resume fix-login': 'only this one',
  })
  .argument('[agent]', AGENT_HELP)
  .action(async (agent) => {
    if (agent === undefined) return pauseAll(false)
    const { ask, place, id } = await openAgent(agent)
    const task = taskAt(await ask('project.get', {}), place)
    const isAtRest =
      task?.state === 'failed' ||
      (task?.state === 'pending' && task.reason.code === 'question') ||
      ['stopped', 'abandoned', 'rewound'].includes(task?.reason.code ?? '')
    await ask(isAtRest ? 'task.run' : 'task.resume', place)
    print(`${id} goes on.`)
  })
