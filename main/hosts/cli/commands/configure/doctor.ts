import type { Diagnosis } from '#contract/fleet'
import { inEnglish } from '#contract/messages/render'
import { runDoctor } from '../../../../engine/doctor'
import { userEnvironment } from '../../../../system/environment'
import { oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { EXIT, paint, report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('check Git, the agents and gh')
    .description('check Git, the agents, their logins and gh')
    .json()
    .examples({
      doctor: 'find out what is missing',
    })
    .runs(doctor)
}

const MARKS: Record<Diagnosis['status'], string> = {
  ok: paint.green('✓'),
  warning: paint.yellow('!'),
  error: paint.red('✗'),
}

async function doctor(options: { json?: boolean }): Promise<number> {
  const diagnoses = await runDoctor(userEnvironment(), process.cwd())
  report(options, diagnoses, ...diagnoses.flatMap(describe))
  return diagnoses.some(({ status }) => status === 'error') ? EXIT.failed : EXIT.done
}

function describe({ name, status, version, message, remedy }: Diagnosis): string[] {
  const line = `${MARKS[status]} ${paint.bold(name)}${version ? ` ${version}` : ''}: ${oneLine(inEnglish(message))}`
  return remedy ? [line, `  ${inEnglish(remedy)}`] : [line]
}
