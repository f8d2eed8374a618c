import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import { counted, oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { printWritten } from '../../file-reports'
import { print, printJson } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('take a spec-kit, Kiro or OpenSpec task list')
  .description('make a change from a spec-kit, Kiro or OpenSpec task list')
  .examples({ 'import specs/001-tags/tasks.md -n add-tags': 'make a change of it' })
  .argument('<file>', 'its tasks.md')
  .option('-n, --name <change>', "the change's name (default: from the file's folder)")
  .addOption(jsonOption)
  .action(async (file, { name, json }) => {
    const { ask } = await openProject()
    const result = await ask('change.import', { name, source: { path: path.resolve(file) } })
    if (json) return printJson(result)
    const { change, format, tasks, items, guesses } = result
    print(
      `Read a ${format} list as ${change}: ${counted(tasks, 'task')} with ${counted(items, 'item')}.`,
    )
    printWritten(result)
    if (guesses.length > 0)
      print(
        `\nThese were guessed:\n${guesses.map((guess) => `- ${oneLine(inEnglish(guess), 1000)}`).join('\n')}`,
      )
    print(`\nLook it over with \`wavedeck apply ${change} --dry-run\`, or on the board.`)
  })
