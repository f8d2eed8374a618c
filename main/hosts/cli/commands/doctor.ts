import type { Diagnosis } from '#contract/fleet'
import { runDoctor } from '../../../engine/doctor'
import { userEnvironment } from '../../../system/environment'
import { oneLine } from '../../../system/text'
import { EXIT, paint, report } from '../output'

const MARKS: Record<Diagnosis['status'], string> = {
  ok: paint.green('✓'),
  warning: paint.yellow('!'),
  error: paint.red('✗'),
}

export async function doctor(options: { json?: boolean }): Promise<number> {
  const diagnoses = await runDoctor(userEnvironment(), process.cwd())
  report(options, diagnoses, ...diagnoses.flatMap(describe))
  return diagnoses.some(({ status }) => status === 'error') ? EXIT.failed : EXIT.done
}

function describe({ name, status, version, message, remedy }: Diagnosis): string[] {
  const line = `${MARKS[status]} ${paint.bold(name)}${version ? ` ${version}` : ''}: ${oneLine(message)}`
  return remedy ? [line, `  ${remedy}`] : [line]
}
