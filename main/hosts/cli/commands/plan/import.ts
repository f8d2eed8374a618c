import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import type { ImportSource } from '#contract/requests/workflow'
import { badInput } from '../../../../system/problem'
import { counted, oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { printWritten } from '../../printing/file-reports'
import { assertNoteIsRead, followDraft } from '../../follow-draft'
import { NOTE_HELP } from '../../options'
import { print, printJson, printToStderr } from '../../output'
import { canPrompt, confirm } from '../../prompt'
import { openProject, type Ask } from '../../session'

export default new CliCommand()
  .summary("take another tool's task list, backlog or plan")
  .description(
    'make a change from the tasks of spec-kit, Kiro, OpenSpec, Task Master, Beads, Ralph, Backlog.md or GSD, or from a plan with "Task 1" headings',
  )
  .examples({
    import: 'list what this repository has to import',
    'import specs/001-tags/tasks.md -n add-tags': 'make a change of it',
    'import notes.txt --draft': 'have an agent plan it',
  })
  .argument('[file]', 'a file, or the folder of a feature, phase or backlog')
  .option('-n, --name <change>', "the change's name (default: from its folder or feature)")
  .option('--group', 'make one task of each story or phase of a list')
  .option('--no-group', 'do not offer that')
  .option('--tag <tag>', "which of Task Master's lists (default: its current one)")
  .option('--draft', 'hand the file, in any format, to the planning agent')
  .option('-m, --note <text>', NOTE_HELP)
  .addOption(jsonOption)
  .action(async (file, options) => {
    const { name, tag, json, draft } = options
    assertNoteIsRead(options)
    if (file === undefined && (draft ?? name ?? tag ?? options.group) !== undefined)
      throw badInput({
        message: 'No file is named.',
        remedy: 'Name one. `wavedeck import` alone lists them.',
      })
    const session = await openProject()
    const { ask } = session
    if (file === undefined) return listBacklogs(ask, json)

    const source = { path: path.resolve(file) }
    if (draft) {
      const { change } = await ask('import.asProposal', { name, source })
      printToStderr(`The file is now the proposal of ${change}.`)
      return followDraft({ ...session, change }, 'plan', options)
    }
    const group =
      options.group ?? (!json && canPrompt() ? await offerGrouping(ask, source, tag) : undefined)
    const result = await ask('change.import', { name, source, group, tag })
    if (json) return printJson(result)
    const { change, format, tasks, items, guesses, groupedTasks } = result
    print(
      `Imported ${change} (${format}): ${counted(tasks, 'task')} with ${counted(items, 'item')}.`,
    )
    printWritten(result)
    if (guesses.length > 0)
      print(
        `\nThese were guessed:\n${guesses.map((guess) => `- ${oneLine(inEnglish(guess), 1000)}`).join('\n')}`,
      )
    if (group === undefined && groupedTasks !== null)
      print(
        `\n${costOf(tasks)} Importing with --group makes ${groupedTasks} of them, by story or phase.`,
      )
    print(`\nLook it over with \`wavedeck apply ${change} --dry-run\`, or on the board.`)
  })

const costOf = (tasks: number) => `Each of the ${tasks} tasks costs an agent and a run of the gate.`

async function offerGrouping(
  ask: Ask,
  source: ImportSource,
  tag: string | undefined,
): Promise<boolean> {
  const { tasks, groupedTasks } = await ask('import.preview', { source, tag })
  return (
    groupedTasks !== null &&
    confirm(`${costOf(tasks)} Group them by story or phase, into ${groupedTasks}?`)
  )
}

async function listBacklogs(ask: Ask, json: boolean | undefined): Promise<void> {
  const found = await ask('import.find', {})
  if (json) return printJson(found)
  if (found.length === 0)
    return print(
      'No task list, backlog or plan with open work is in the usual places. Name a file to import it.',
    )
  for (const { path: file, format, open, tasks } of found)
    print(`${oneLine(file, 1000)}  (${format}, ${open} of ${counted(tasks, 'task')} open)`)
  print('\nImport one with `wavedeck import <file>`, from the top of the repository.')
}
