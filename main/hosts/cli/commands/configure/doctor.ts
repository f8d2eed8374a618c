import type { Diagnosis } from '#contract/fleet'
import { inEnglish } from '#contract/messages/render'
import { runDoctor } from '../../../../engine/doctor'
import { userEnvironment } from '../../../../system/environment'
import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { EXIT, paint, report } from '../../output'

export default new CliCommand()
  .summary('check Git, the agents and gh')
  .description('check Git, the agents, their logins and gh')
  .examples({ doctor: 'find out what is missing' })
  .addOption(jsonOption)
  .action(async (options) => {
    const diagnoses = await runDoctor(userEnvironment(), process.cwd())
    report(options, diagnoses, ...diagnoses.flatMap(describe))
    if (diagnoses.some(({ status }) => status === 'error')) process.exitCode = EXIT.failed
  })

const MARKS: Record<Diagnosis['status'], string> = {
  ok: paint.green('✓'),
  warning: paint.yellow('!'),
  error: paint.red('✗'),
}

function describe({ name, status, version, message, remedy }: Diagnosis): string[] {
  const line = `${MARKS[status]} ${paint.bold(name)}${version ? ` ${version}` : ''}: ${oneLine(inEnglish(message))}`
  return remedy ? [line, `  ${inEnglish(remedy)}`] : [line]
}
