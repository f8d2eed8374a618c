import { CliCommand, jsonOption } from '../../cli-command'
import { AGENT_HELP, repeated } from '../../options'
import { report } from '../../output'
import { readImage, readPrompt } from '../../prompt-input'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('send an agent a follow-up')
  .description('send an agent a follow-up, and start it again if it has ended')
  .examples({ 'continue fix-login "Add a test for it"': 'in the same conversation' })
  .argument('<agent>', AGENT_HELP)
  .argument('<prompt>', 'the follow-up, or - to read it from stdin')
  .option('--image <file>', 'attach an image of up to 5 MB; may be repeated', repeated)
  .addOption(jsonOption)
  .action(async (agent, given, options) => {
    const message = { text: await readPrompt(given), images: options.image?.map(readImage) }
    const { ask, place, id } = await openAgent(agent)
    const { delivery } = await ask('task.message', { ...place, ...message })
    const outcome =
      delivery === 'queued' ? 'gets it as soon as it can take it' : 'is starting again with it'
    report(options, { id, delivery }, `${id} ${outcome}.`)
  })
