import type { CliCommand } from '../../cli-command'
import { withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('give one the next free slot')
    .description('give a queued agent the next free slot')
    .argument('<agent>', AGENT_HELP)
    .examples({
      'hurry add-tags/03-API': 'put it first in the queue',
    })
    .runs(hurry)
}

function hurry(id: string): Promise<number> {
  return withAgent(id, async (ask, place) => {
    await ask('task.hurry', place)
    return report({}, null, `${idOf(place)} gets the next free slot.`)
  })
}
