import type { ArchivePreview, ScenarioLoss } from '#contract/workflow'
import { quote } from '../../../../specs/findings'
import { badInput, ProblemError } from '../../../../system/problem'
import { quoteForShell } from '../../../../system/programs/shell'
import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { describeEdit } from '../../printing/file-reports'
import { CHANGE_HELP, repeated } from '../../options'
import { EXIT, print, printJson, printProblems, report } from '../../output'
import { canPrompt, confirm } from '../../prompt'
import { openChange } from '../../session'

export default new CliCommand()
  .summary("merge a change's specs, and put it away")
  .description("merge a change's delta specs into the specs, and move it to the archive")
  .examples({
    'archive add-tags --dry-run': 'see how the specs would change',
    'archive add-tags': 'ask, then do it',
  })
  .argument('[change]', CHANGE_HELP)
  .option('-f, --force', 'do not ask')
  .option(
    '--drop-scenario <name>',
    'let a MODIFIED requirement lose this scenario; repeat it for each',
    repeated,
  )
  .option('--dry-run', 'show the preview, and change nothing')
  .addOption(jsonOption)
  .action(async (name, { force, dropScenario = [], dryRun, json }) => {
    const { ask, change } = await openChange(name)
    const preview = await ask('archive.preview', { change })
    assertLossesNamed(preview.losses, dropScenario)
    if (!json) printPreview(preview, { inFull: !force })
    printProblems(preview.warnings, 'warning')
    if (dryRun) return report({ json }, archiveJson(change, preview))
    if (!force && !canPrompt())
      throw badInput({
        message: 'Nothing was archived, since there is no terminal to ask in.',
        remedy: 'Pass --force to archive without the question.',
      })
    if (!force && !(await confirm(`Archive ${change}?`)))
      return void (process.exitCode = EXIT.failed)

    const result = await ask('archive.apply', { change, drop: preview.losses })
    if (json) printJson({ ...archiveJson(change, result), id: result.id })
    else print(`Archived as ${result.id}, in ${result.destination}`)
  })

function assertLossesNamed(losses: ScenarioLoss[], names: string[]): void {
  const unnamed = losses.filter(({ scenario }) => !names.includes(scenario))
  if (unnamed.length === 0) return
  throw new ProblemError(
    unnamed.map(({ capability, requirement, scenario }) => ({
      code: 'bad_input',
      message: `The MODIFIED requirement ${quote(requirement)} of ${capability} would drop the scenario ${quote(scenario)}.`,
      remedy: `Repeat the scenario in the delta. To lose it on purpose, pass --drop-scenario ${quoteForShell(scenario)}.`,
    })),
  )
}

function printPreview({ specs }: ArchivePreview, { inFull }: { inFull: boolean }): void {
  if (specs.length === 0) print('The change has no delta specs, so no spec changes.')
  for (const { path, before, after, operations } of specs) {
    print(inFull ? describeEdit(path, before, after) : path)
    for (const { kind, name } of operations) print(`  ${kind.padEnd(8)}  ${oneLine(name)}`)
  }
}

function archiveJson(change: string, { destination, specs, warnings }: ArchivePreview): object {
  return {
    change,
    path: destination,
    specs: specs.map(({ capability, path, operations }) => ({ capability, path, operations })),
    warnings: warnings.map(({ message }) => message),
  }
}
