import type { ArchivePreview } from '#contract/workflow'
import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import { badInput } from '../../../../system/problem'
import { oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { describeEdit } from '../../file-reports'
import { CHANGE_HELP } from '../../options'
import { EXIT, print, printJson, printProblems } from '../../output'
import { canPrompt, confirm } from '../../prompt'

export function declare(command: CliCommand): void {
  command
    .summary("merge a change's specs, and put it away")
    .description("merge a change's delta specs into the specs, and move it to the archive")
    .argument('[change]', CHANGE_HELP)
    .option('-f, --force', 'do not ask')
    .option('--dry-run', 'show the preview, and change nothing')
    .json()
    .examples({
      'archive add-tags --dry-run': 'see how the specs would change',
      'archive add-tags': 'ask, then do it',
    })
    .runs(archive)
}

interface ArchiveOptions {
  force?: boolean
  dryRun?: boolean
  json?: boolean
}

async function archive(
  name: string | undefined,
  { force, dryRun, json }: ArchiveOptions,
): Promise<number> {
  const project = await findProject(process.cwd())
  const change = resolveChange(project, name)
  return withEngine(project, async (ask) => {
    const preview = await ask('archive.preview', { change })
    if (!json) printPreview(preview, { inFull: !force })
    printProblems(preview.warnings, 'warning')
    if (dryRun) {
      if (json) printJson(archiveJson(change, preview))
      return EXIT.done
    }
    if (!force && !canPrompt())
      throw badInput({
        message: 'Nothing was archived, since there is no terminal to ask in.',
        remedy: 'Pass --force to archive without the question.',
      })
    if (!force && !(await confirm(`Archive ${change}?`))) return EXIT.failed

    const result = await ask('archive.apply', { change })
    if (json) printJson({ ...archiveJson(change, result), id: result.id })
    else print(`Archived as ${result.id}, in ${result.destination}`)
    return EXIT.done
  })
}

function printPreview({ specs }: ArchivePreview, { inFull }: { inFull: boolean }): void {
  if (specs.length === 0) print('The change has no delta specs, so no spec changes.')
  for (const { path, before, after, operations } of specs) {
    print(inFull ? describeEdit(path, before, after) : path)
    for (const { kind, name } of operations) print(`  ${kind.padEnd(8)}  ${oneLine(name)}`)
  }
}

function archiveJson(change: string, { destination, specs, warnings }: ArchivePreview): object {
  const summaries = specs.map(({ capability, path, operations }) => ({
    capability,
    path,
    operations,
  }))
  return {
    change,
    path: destination,
    specs: summaries,
    warnings: warnings.map(({ message }) => message),
  }
}
