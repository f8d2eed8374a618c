import { CliCommand, jsonOption } from '../../cli-command'
import { printWritten } from '../../printing/file-reports'
import { showDraft } from '../../follow-draft'
import { CHANGE_HELP } from '../../options'
import { printJson, report } from '../../output'
import { openChange } from '../../session'

const command = new CliCommand().description("show, approve or discard an agent's draft").examples({
  'draft show': "read the newest change's draft",
  'draft approve add-tags': 'accept it',
  'draft discard add-tags': 'throw it away',
})

const subcommand = (name: string, description: string) =>
  command
    .command(name)
    .description(description)
    .argument('[change]', CHANGE_HELP)
    .addOption(jsonOption)

subcommand('show', 'show what the draft would write').action(async (name, { json }) =>
  showDraft(await openChange(name), { json, offer: false }),
)

subcommand('approve', 'write the draft into the change').action(async (name, { json }) => {
  const { ask, change } = await openChange(name)
  const result = await ask('draft.approve', { change })
  if (json) printJson({ change, ...result })
  else printWritten(result)
})

subcommand('discard', 'throw the draft away').action(async (name, options) => {
  const { ask, change } = await openChange(name)
  await ask('draft.discard', { change })
  report(options, { change }, `The draft of ${change} is discarded.`)
})

export default command
