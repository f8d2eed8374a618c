import { CliCommand, jsonOption } from '../../cli-command'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'
import { openAgent } from '../../session'
import { readPrompt } from '../agents/prompt-input'

export default new CliCommand()
  .summary('send its work back to its agent')
  .description('send a task back to its agent, merged or not, with fresh rounds')
  .examples({ 'rework add-tags/02-PICKER "Keep the old test, and mend the code"': 'with a note' })
  .argument('<agent>', AGENT_HELP)
  .argument('[note]', 'what its agent should do, or - to read it from stdin')
  .addOption(jsonOption)
  .action(async (agent, given, options) => {
    const note = given === undefined ? '' : await readPrompt(given)
    const { ask, place, id } = await openAgent(agent)
    await ask('task.rework', { ...place, note })
    report(options, { id }, `${id} has gone back to its agent. Follow it with \`wavedeck status\`.`)
  })
