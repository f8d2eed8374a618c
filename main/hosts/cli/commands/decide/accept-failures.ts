import { refusal } from '../../../../system/problem'
import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { report } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('let tests that already fail go on failing')
  .description('add tests to gate.known_failures, so that no task is blamed for them')
  .examples({
    'accept-failures': 'all that fail on your HEAD',
    'accept-failures "dates > leap year"': 'one test, by the name that its runner gives it',
  })
  .argument('[tests...]', 'their names (default: those that fail on HEAD)')
  .addOption(jsonOption)
  .action(async (named, options) => {
    const { ask } = await openProject()
    const tests =
      named.length > 0 ? named : (await ask('checks.try', {})).flatMap((run) => run.failingTests)
    if (tests.length === 0)
      throw refusal(
        'No test fails on HEAD, or its runner does not name the ones that do.',
        'Run `wavedeck doctor` to see what the checks give.',
      )
    await ask('checks.acceptFailures', { tests })
    const lines = tests.map((name) => `  ${oneLine(name, Infinity)}`)
    report(
      options,
      { accepted: tests },
      'Added to gate.known_failures in .cc-spec/config.yaml:',
      ...lines,
    )
  })
