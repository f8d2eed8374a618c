import { CliCommand, jsonOption } from '../../cli-command'
import { reportOutcome } from '../../decision'
import { AGENT_HELP } from '../../options'
import { refuseAgents } from '../../refuse-agents'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('merge work without proof')
  .description("merge a task's work as it is, with nothing proved, and record why")
  .examples({
    'accept add-tags/02-PICKER "The linter is wrong here"': 'skip its checks and proofs',
  })
  .argument('<agent>', AGENT_HELP)
  .argument('<why>', 'the reason, which goes into the report and the merge commit')
  .addOption(jsonOption)
  .action(async (agent, why, options) => {
    refuseAgents('accept work')
    const session = await openAgent(agent)
    await session.ask('task.accept', { ...session.place, why })
    await reportOutcome(session, options)
  })
