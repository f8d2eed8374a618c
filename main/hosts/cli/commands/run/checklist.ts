import { inEnglish } from '#contract/messages/render'
import type { ChangeScore } from '#contract/score'
import { readConfig } from '../../../../specs/config'
import { counted, oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { followRun } from '../../follow-run'
import { CHANGE_HELP, wholeNumber } from '../../options'
import { EXIT, paint, print, printJson, printTable, printToStderr } from '../../output'
import { openChange } from '../../session'

export default new CliCommand()
  .summary('score a change')
  .description('score a change, and write its checklist-result.md')
  .examples({
    'checklist add-tags': 'exit 0 only if every task passes',
    'checklist -t 90 --json': 'a stricter score, for a script',
  })
  .argument('[change]', CHANGE_HELP)
  .option('-t, --threshold <percent>', 'the score that each task needs', wholeNumber(0, 100))
  .option('--v13', 'weigh the four dimensions (the default)')
  .option('--no-v13', 'count every item the same')
  .option('--write-report', 'write the report (the default)')
  .addOption(jsonOption)
  .action(async (name, { threshold, v13, json }) => {
    const session = await openChange(name)
    const { project, ask, change } = session
    const score = () => ask('change.score', { change, threshold, isFlat: v13 === false })

    let result = await score()
    if (!result.passed && readConfig(project).scoring.autoRetry) {
      const redo = result.tasks.filter(({ passed }) => !passed).map(({ id }) => id)
      printToStderr(
        `${counted(redo.length, 'task')} fell short, and scoring.auto_retry is on: applying ${change} again.`,
      )
      await followRun(session, { options: { redo }, print: json ? printToStderr : print })
      if (process.exitCode === EXIT.interrupted) return
      result = await score()
    }
    if (json) printJson(result)
    else printScore(result)
    process.exitCode = result.passed ? EXIT.done : EXIT.failed
  })

function printScore({
  change,
  tasks,
  score,
  threshold,
  passed,
  report,
  failures,
}: ChangeScore): void {
  const percent = (value: number | null) => (value === null ? '-' : String(value))
  const rows = tasks.map(({ id, dimensions, ...task }) => {
    const verdict = task.passed
      ? task.verdict === 'proved'
        ? paint.green('pass')
        : paint.yellow(task.overridden ? 'accepted' : 'pass, unchecked')
      : paint.red('fail')
    const { functionality, code_quality, test_coverage, documentation } = dimensions
    const scores = [task.score, functionality, code_quality, test_coverage, documentation]
    return [
      id,
      ...scores.map(percent),
      `${verdict} ${oneLine(task.failures.map(inEnglish).join('; '))}`,
    ]
  })
  printTable(['Task', 'Score', 'Function', 'Quality', 'Tests', 'Docs', 'Result'], rows)

  const failing = tasks.filter((task) => !task.passed).length
  const causes = [
    ...(failing > 0 ? [`${failing} of ${tasks.length} tasks fell short`] : []),
    ...failures.map(inEnglish),
  ]
  const verdict = passed
    ? paint.green(`${change} passes.`)
    : paint.red(`${change} does not pass: ${oneLine(causes.join('; '), 1000)}.`)
  print(
    `\n${verdict} Each task needs ${threshold}${score === null ? '' : `, and the mean is ${score}`}.`,
  )
  print(`The report is in ${report}.`)
}
