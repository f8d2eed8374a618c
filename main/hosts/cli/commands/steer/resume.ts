import { taskAt } from '../../agent-list'
import type { CliCommand } from '../../cli-command'
import { withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'
import { pauseAll } from './pause'

export function declare(command: CliCommand): void {
  command
    .summary('let one or all go on')
    .description('let one agent or all go on, after a pause, a budget or a take-over')
    .argument('[agent]', AGENT_HELP)
    .examples({
      resume: 'let every agent go on',
      'resume fix-login': 'only this one',
    })
    .runs(resume)
}

function resume(id: string | undefined): Promise<number> {
  if (id === undefined) return pauseAll(false)
  return withAgent(id, async (ask, place) => {
    const task = taskAt(await ask('project.get', {}), place)
    const isAtRest =
      task?.state === 'failed' ||
      (task?.state === 'pending' && task.reason.code === 'question') ||
      ['stopped', 'abandoned', 'rewound'].includes(task?.reason.code ?? '')
    await ask(isAtRest ? 'task.run' : 'task.resume', place)
    return report({}, null, `${idOf(place)} goes on.`)
  })
}
