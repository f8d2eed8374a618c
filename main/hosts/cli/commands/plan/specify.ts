import { badInput } from '../../../../system/problem'
import { CliCommand, jsonOption } from '../../cli-command'
import { printWritten } from '../../file-reports'
import { assertNoteIsRead, followDraft } from '../../follow-draft'
import { DRAFT_HELP, NOTE_HELP } from '../../options'
import { print, printJson } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .description('start a change and its proposal')
  .examples({
    'specify add-tags': 'start from the template',
    'specify "Let users tag notes" --draft': 'have an agent write the proposal',
  })
  .argument('<idea...>', 'a name such as add-tags, or a description')
  .option('-n, --name <name>', "the change's name, for a description")
  .option('-t, --template <name>', 'use .cc-spec/templates/<name>-template.md')
  .option('--draft', DRAFT_HELP)
  .option('-m, --note <text>', NOTE_HELP)
  .addOption(jsonOption)
  .action(async (words, options) => {
    assertNoteIsRead(options)
    const idea = sentenceOf(words, 'idea')
    const session = await openProject()
    const { name, template, json } = options
    const result = await session.ask('change.create', { idea, name, template })
    const { change, id } = result
    if (!json) {
      print(`${id} ${change}`)
      printWritten(result)
    }
    if (options.draft) return followDraft({ ...session, change }, 'specify', options)
    if (json) printJson(result)
    else
      print(
        `Fill the proposal in, or have it drafted with \`wavedeck specify ${change} --draft\`. Then run \`wavedeck clarify ${change}\`.`,
      )
  })

export function sentenceOf(words: string[], noun: string): string {
  const sentence = words.join(' ').trim()
  if (sentence) return sentence
  throw badInput({
    message: `The ${noun} is empty.`,
    remedy: 'Describe the change in a few words.',
  })
}
