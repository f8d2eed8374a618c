import { quote } from '../../../../specs/findings'
import { badInput } from '../../../../system/problem'
import { CliCommand, jsonOption } from '../../cli-command'
import { CHANGE_HELP } from '../../options'
import { report } from '../../output'
import { openChange, openProject, type Ask } from '../../session'

const command = new CliCommand()
  .summary('rename or delete a change, or add a delta spec')
  .description('rename, delete or restore a change, or add a delta spec to it')
  .examples({
    'change rename add-tags add-labels': 'give it another name',
    'change delete add-tags': 'move it to the trash',
    'change restore add-tags': 'bring it back',
    'change purge add-tags': 'delete it from the trash',
    'change delta notes -c add-tags': 'start a delta that changes the spec "notes"',
  })

const NAMED_HELP = "a change's name or id"
const DELETED_HELP = 'a change or document, as `wavedeck trash` lists it'

command
  .command('rename')
  .description('rename a change; its id, branch and work stay with it')
  .argument('<change>', NAMED_HELP)
  .argument('<name>', 'its new name')
  .addOption(jsonOption)
  .action(async (asked, name, options) => {
    const { ask, change } = await openChange(asked)
    await ask('change.rename', { change, name })
    report(options, { change: name, was: change }, `${change} is now ${name}.`)
  })

command
  .command('delete')
  .description('move a change to the trash; its branch stays')
  .argument('<change>', NAMED_HELP)
  .addOption(jsonOption)
  .action(async (asked, options) => {
    const { ask, change } = await openChange(asked)
    await ask('change.delete', { change })
    const text = `${change} is in the trash. \`wavedeck change restore ${change}\` brings it back.`
    report(options, { change }, text)
  })

command
  .command('restore')
  .description('bring a deleted change or document back')
  .argument('<name>', DELETED_HELP)
  .addOption(jsonOption)
  .action(async (was, options) => {
    const { ask } = await openProject()
    const { name } = await ask('deleted.restore', await findDeleted(ask, was))
    report(options, { name, was }, name === was ? `${was} is back.` : `${was} is back, as ${name}.`)
  })

command
  .command('purge')
  .description('delete for good a change or document that is in the trash')
  .argument('<name>', DELETED_HELP)
  .addOption(jsonOption)
  .action(async (name, options) => {
    const { ask } = await openProject()
    await ask('deleted.purge', await findDeleted(ask, name))
    report(options, { name }, `${name} is deleted for good.`)
  })

command
  .command('delta')
  .description('start a delta spec, or move one to another spec')
  .argument('<spec>', 'the spec that it changes, which may be a new one')
  .option('-c, --change <change>', CHANGE_HELP)
  .option('--from <spec>', "move this spec's delta, in place of starting one")
  .addOption(jsonOption)
  .action(async (spec, options) => {
    const { ask, change } = await openChange(options.change)
    const { from } = options
    const { path } = await (from === undefined
      ? ask('delta.add', { change, spec })
      : ask('delta.move', { change, from, spec }))
    report(options, { change, path }, `The delta is in ${path}.`)
  })

/** If several have this name, it is the one that was deleted last. */
async function findDeleted(ask: Ask, name: string): Promise<{ id: string }> {
  const entry = (await ask('deleted.list', {})).find((each) => each.name === name)
  if (entry) return { id: entry.id }
  throw badInput({
    message: `No change or document ${quote(name)} is in the trash.`,
    remedy: 'Run `wavedeck trash` to see what is.',
  })
}

export default command
