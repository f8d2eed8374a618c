import { CliCommand, jsonOption } from '../../cli-command'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('end one agent')
  .description('end an agent and all that it started; its work stays')
  .examples({ 'kill fix-login': 'end it, and keep its work' })
  .argument('<agent>', AGENT_HELP)
  .option('-f, --force', 'end it at once, and not after up to 2 seconds')
  .addOption(jsonOption)
  .action(async (agent, options) => {
    const { ask, place, id } = await openAgent(agent)
    await ask('task.kill', { ...place, force: options.force ?? false })
    report(options, { id }, `${id} has ended. Its work is kept.`)
  })
