import { CliCommand, jsonOption } from '../../cli-command'
import { printWritten } from '../../printing/file-reports'
import { assertNoteIsRead, followDraft } from '../../follow-draft'
import { CHANGE_HELP, DRAFT_HELP, NOTE_HELP } from '../../options'
import { print, printJson } from '../../output'
import { openChange } from '../../session'

export default new CliCommand()
  .summary('create the plan and its tasks')
  .description("create a change's plan.md, tasks.md and delta specs")
  .examples({
    'plan add-tags': 'create the files from the templates',
    'plan add-tags --draft': 'have an agent write them',
  })
  .argument('[change]', CHANGE_HELP)
  .option('--draft', DRAFT_HELP)
  .option('-m, --note <text>', NOTE_HELP)
  .addOption(jsonOption)
  .action(async (name, options) => {
    assertNoteIsRead(options)
    const session = await openChange(name)
    const { ask, change } = session
    if (options.draft) return followDraft(session, 'plan', options)
    const result = await ask('stage.begin', { change, stage: 'plan' })
    if (options.json) return printJson({ change, ...result })
    printWritten(result)
    print(
      `Fill them in, or have them drafted with \`wavedeck plan ${change} --draft\`. Then run \`wavedeck apply ${change}\`.`,
    )
  })
