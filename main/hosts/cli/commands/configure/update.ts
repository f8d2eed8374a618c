import { Argument } from 'commander'
import type { Params, Result } from '#contract/requests'
import { findProject } from '../../../../engine/find-project'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { printWritten } from '../../file-reports'
import { TOOL_HELP, toolList } from '../../options'
import { EXIT, print, printJson } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('refresh slash commands and templates')
    .description('refresh the slash commands and templates, and add missing settings')
    .addArgument(
      new Argument('[what]', 'what to update')
        .choices(['commands', 'subagent', 'agents', 'all'])
        .default('all'),
    )
    .option('-a, --add-agent <tool>', `add a tool, ${TOOL_HELP}`, toolList)
    .option('-t, --templates', 'also refresh the templates that nobody edited')
    .option('-f, --force', 'with --templates, replace edited ones too, saving each beside it')
    .json()
    .examples({
      update: 'after a new release of Wavedeck',
      'update -a gemini': 'give another tool the slash commands',
    })
    .runs(update)
}

export type UpdateTarget = Params<'update.apply'>['target']

interface UpdateOptions {
  addAgent?: string[]
  templates?: boolean
  force?: boolean
  json?: boolean
}

async function update(target: UpdateTarget, options: UpdateOptions): Promise<number> {
  const { addAgent: addTools = [], templates = false, force = false } = options
  const project = await findProject(process.cwd())
  const result = await withEngine(project, (ask) =>
    ask('update.apply', { target, addTools, templates, force }),
  )
  if (options.json) printJson(result)
  else printUpdatedFiles(result)
  return EXIT.done
}

/** Prints only the files that changed or need attention. */
export function printUpdatedFiles({ files, warnings }: Result<'update.apply'>): void {
  const updated = files.filter(({ outcome }) => outcome !== 'unchanged')
  if (updated.length === 0) print('Everything is up to date.')
  printWritten({ files: updated, warnings })
}
