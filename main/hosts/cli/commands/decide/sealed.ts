import { Option } from '@commander-js/extra-typings'
import type { SealedView } from '#contract/second-opinions'
import { oneLine, plainText } from '../../../../system/text'
import { taskAt } from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { reportOutcome } from '../../decision'
import { AGENT_HELP, repeated } from '../../options'
import { paint, report } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { suppliedTest } from '../../second-opinions'
import { openAgent } from '../../session'

const MARKS = { passed: paint.green('✓'), failed: paint.red('✗'), idle: paint.dim('·') }

export default new CliCommand()
  .summary("show or change a task's sealed tests")
  .description('show the tests that a task’s agent cannot see, add your own, or settle a dispute')
  .examples({
    'sealed add-tags/02-PICKER --show': 'read them',
    'sealed add-tags/02-PICKER --add test/picker.test.js=../mine.js':
      'your own, with no second agent',
    'sealed fix-login --drop "rejects an empty name" -m "Not asked for"': 'take a wrong one out',
    'sealed fix-login --correct "The limit is 20"': 'have the tester correct them',
  })
  .argument('<agent>', AGENT_HELP)
  .option('--show', 'print the files too')
  .option(
    '--add <[path=]file>',
    'add or replace a file of tests, at this path in the project',
    repeated,
  )
  .option('--drop <test>', 'take out a test by its name, or a file by its path', repeated)
  .option('-m, --message <why>', 'the reason for dropping it, which is recorded')
  .addOption(
    new Option('--correct <note>', 'tell the tester what to change').conflicts(['add', 'drop']),
  )
  .addOption(
    new Option('--on', 'have a second agent write them, at about twice the cost').conflicts('off'),
  )
  .option('--off', 'judge this task without them')
  .addOption(jsonOption)
  .action(async (agent, options) => {
    refuseAgents('see or change sealed tests')
    const session = await openAgent(agent)
    const { ask, place, id, project } = session
    const { add = [], drop = [], correct, message: why = '' } = options
    const readTask = async () => taskAt(await ask('project.get', {}), place)
    const before = await readTask()
    const files = add.map((text) => suppliedTest(project, text))
    if (files.length > 0) await ask('sealed.put', { ...place, files })
    if (drop.length > 0) await ask('sealed.drop', { ...place, tests: drop, why })
    if (correct !== undefined) await ask('sealed.correct', { ...place, note: correct })
    if (options.on ?? options.off) await ask('sealed.set', { ...place, enabled: !options.off })

    const task = await readTask()
    const isJudgedAgain = before?.state === 'failed' && task && task.state !== 'failed'
    if (isJudgedAgain) return reportOutcome(session, options)
    const texts = options.show ? await ask('sealed.read', place) : undefined
    report(
      options,
      { id, ...task?.sealed, texts },
      ...(task ? describe(id, task.sealed) : []),
      ...(texts ?? []).map(
        ({ path, text }) => `\n${paint.bold(oneLine(path))}\n${plainText(text).trimEnd()}`,
      ),
    )
  })

function describe(id: string, { isOn, files, tests, changes }: SealedView): string[] {
  if (files.length === 0)
    return [
      isOn
        ? `${id} has no sealed tests yet. A second agent writes them.`
        : `${id} has no sealed tests.`,
    ]
  return [
    `${isOn ? 'Sealed' : 'Sealed, and switched off'}: ${oneLine(files.join(', '), 1000)}`,
    ...tests.flatMap(({ name, scenario, outcome, message }) => [
      `${MARKS[outcome]} ${oneLine(name)}${scenario ? paint.dim(`  ${oneLine(scenario)}`) : ''}`,
      ...(message ? [plainText(message).trim().replace(/^/gm, '    ')] : []),
    ]),
    ...changes.map(({ what, subject, by }) => paint.dim(oneLine(`${by} ${what} ${subject}`))),
  ]
}
