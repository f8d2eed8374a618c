import type { CliCommand } from '../../cli-command'
import { withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('end one')
    .description('end an agent and all that it started; its work stays')
    .argument('<agent>', AGENT_HELP)
    .option('-f, --force', 'give it no time to tidy up')
    .json()
    .examples({
      'kill fix-login': 'end it, and keep its work',
    })
    .runs(kill)
}

function kill(id: string, options: { force?: boolean; json?: boolean }): Promise<number> {
  return withAgent(id, async (ask, place) => {
    await ask('task.kill', { ...place, force: options.force ?? false })
    return report(options, { id: idOf(place) }, `${idOf(place)} has ended. Its work is kept.`)
  })
}
