import { CliCommand } from '../../cli-command'
import { AGENT_HELP } from '../../options'
import { print } from '../../output'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('put an agent first in the queue')
  .description('give a queued agent the next free slot')
  .examples({ 'hurry add-tags/03-API': 'put it first in the queue' })
  .argument('<agent>', AGENT_HELP)
  .action(async (agent) => {
    const { ask, place, id } = await openAgent(agent)
    await ask('task.hurry', place)
    print(`${id} gets the next free slot.`)
  })
