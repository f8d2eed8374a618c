import type { CliCommand } from '../../cli-command'
import { withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP, repeated } from '../../options'
import { report } from '../../output'
import { type PromptOptions, readPrompt, readImage } from './prompt-input'

export function declare(command: CliCommand): void {
  command
    .summary('send one a follow-up')
    .description('send an agent a follow-up, and start it again if it has ended')
    .argument('<agent>', AGENT_HELP)
    .argument('<prompt>', 'the follow-up, or - to read it from stdin')
    .option('--image <file>', 'attach an image', repeated)
    .json()
    .examples({
      'continue fix-login "Add a test for it"': 'in the same conversation',
    })
    .runs(continueAgent)
}

async function continueAgent(id: string, given: string, options: PromptOptions): Promise<number> {
  const message = { text: await readPrompt(given), images: options.image?.map(readImage) }
  return withAgent(id, async (ask, place) => {
    const { delivery } = await ask('task.message', { ...place, ...message })
    const outcome =
      delivery === 'queued' ? 'gets it as soon as it can take it' : 'is starting again with it'
    return report(options, { id: idOf(place), delivery }, `${idOf(place)} ${outcome}.`)
  })
}
