import { Argument } from '@commander-js/extra-typings'
import type { Result } from '#contract/requests'
import { CliCommand, jsonOption } from '../../cli-command'
import { printWritten } from '../../printing/file-reports'
import { TOOL_HELP, commaList } from '../../options'
import { print, printJson } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('refresh slash commands and templates')
  .description('refresh the slash commands and templates, and add missing settings')
  .examples({
    update: 'after a new release of Wavedeck',
    'update -a gemini': 'give another tool the slash commands',
  })
  .addArgument(
    new Argument('[what]', 'what to update')
      .choices(['commands', 'subagent', 'agents', 'all'] as const)
      .default('all' as const),
  )
  .option('-a, --add-agent <tool>', `add a tool, ${TOOL_HELP}`, commaList)
  .option('-t, --templates', 'also refresh the templates that nobody edited')
  .option('-f, --force', 'with --templates, replace edited ones too, saving each beside it')
  .addOption(jsonOption)
  .action(async (target, options) => {
    const { addAgent: addTools = [], templates = false, force = false } = options
    const { ask } = await openProject()
    const result = await ask('update.apply', { target, addTools, templates, force })
    if (options.json) printJson(result)
    else printUpdatedFiles(result)
  })

/** Prints only the files that changed or need attention. */
export function printUpdatedFiles({ files, warnings }: Result<'update.apply'>): void {
  const updated = files.filter(({ outcome }) => outcome !== 'unchanged')
  if (updated.length === 0) print('Everything is up to date.')
  printWritten({ files: updated, warnings })
}
