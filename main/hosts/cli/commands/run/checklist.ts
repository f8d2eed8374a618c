import { inEnglish } from '#contract/messages/render'
import type { ChangeScore } from '#contract/score'
import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import { readConfig } from '../../../../specs/config'
import { userEnvironment } from '../../../../system/environment'
import { counted, oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { followRun } from '../../follow-run'
import { CHANGE_HELP, wholeNumber } from '../../options'
import { EXIT, paint, print, printToStderr, printJson } from '../../output'
import { printTable } from '../../table'

export function declare(command: CliCommand): void {
  command
    .summary('score a change')
    .description('score a change, and write its checklist-result.md')
    .argument('[change]', CHANGE_HELP)
    .option('-t, --threshold <percent>', 'the score that each task needs', wholeNumber(0, 100))
    .option('--v13', 'weigh the four dimensions (the default)')
    .option('--no-v13', 'count every item the same')
    .option('--write-report', 'write the report, as it always does')
    .json()
    .examples({
      'checklist add-tags': 'exit 0 only if every task passes',
      'checklist -t 90 --json': 'a stricter score, for a script',
    })
    .runs(checklist)
}

interface ChecklistOptions {
  threshold?: number
  v13?: boolean
  json?: boolean
}

async function checklist(
  name: string | undefined,
  { threshold, v13, json }: ChecklistOptions,
): Promise<number> {
  const project = await findProject(process.cwd())
  const change = resolveChange(project, name)
  const environment = userEnvironment()
  const score = () =>
    withEngine(project, (ask) => ask('change.score', { change, threshold, isFlat: v13 === false }))

  let result = await score()
  if (!result.passed && readConfig(project).scoring.autoRetry) {
    const redo = result.tasks.filter(({ passed }) => !passed).map(({ id }) => id)
    printToStderr(
      `${counted(redo.length, 'task')} fell short, and scoring.auto_retry is on: applying ${change} again.`,
    )
    const { exitCode } = await followRun({
      project,
      change,
      environment,
      options: { redo },
      print: json ? printToStderr : print,
    })
    if (exitCode === EXIT.interrupted) return exitCode
    result = await score()
  }
  if (json) printJson(result)
  else printScore(result)
  return result.passed ? EXIT.done : EXIT.failed
}

function printScore({ change, tasks, score, threshold, passed, report }: ChangeScore): void {
  const percent = (value: number | null) => (value === null ? '-' : String(value))
  const rows = tasks.map(({ id, dimensions, ...task }) => {
    const verdict = task.passed
      ? paint.green(task.overridden ? 'accepted' : 'pass')
      : paint.red('fail')
    const parts = [
      dimensions.functionality,
      dimensions.code_quality,
      dimensions.test_coverage,
      dimensions.documentation,
    ]
    return [
      id,
      percent(task.score),
      ...parts.map(percent),
      `${verdict} ${oneLine(task.failures.map(inEnglish).join('; '))}`,
    ]
  })
  printTable(['Task', 'Score', 'Function', 'Quality', 'Tests', 'Docs', 'Result'], rows)

  const failing = tasks.filter((task) => !task.passed).length
  const verdict = passed
    ? paint.green(`${change} passes.`)
    : paint.red(`${change} does not pass: ${failing} of ${tasks.length} tasks fell short.`)
  print(
    `\n${verdict} Each task needs ${threshold}${score === null ? '' : `, and the mean is ${score}`}.`,
  )
  print(`The report is in ${report}.`)
}
