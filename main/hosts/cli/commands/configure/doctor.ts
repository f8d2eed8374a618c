import fs from 'node:fs'
import path from 'node:path'
import type { Diagnosis } from '#contract/fleet'
import type { Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import { runDoctor } from '../../../../engine/doctor'
import { SPEC_FOLDER } from '../../../../specs/paths'
import { userEnvironment } from '../../../../system/environment'
import { problemsOf } from '../../../../system/problem'
import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { EXIT, paint, report } from '../../output'
import { openProject } from '../../session'
import { diagnoseCheck } from '../../try-checks'

export default new CliCommand()
  .summary("check Git, the agents, gh, glab and the project's checks")
  .description(
    "check Git, the agents, their logins, gh and glab, and try the project's checks on a clean checkout",
  )
  .examples({ doctor: 'find out what is missing' })
  .option('--no-try', "do not run the project's set-up and checks")
  .addOption(jsonOption)
  .action(async (options) => {
    const diagnoses = [
      ...(await runDoctor(userEnvironment(), process.cwd())),
      ...(options.try ? await tryProject() : []),
    ]
    report(options, diagnoses, ...diagnoses.flatMap(describe))
    if (diagnoses.some(({ status }) => status === 'error')) process.exitCode = EXIT.failed
  })

/** Runs the checks only if the project is set up, so that a fresh clone runs none of its code. */
async function tryProject(): Promise<Diagnosis[]> {
  const session = await openProject().catch(() => undefined)
  if (!session || !fs.existsSync(path.join(session.project, SPEC_FOLDER))) return []
  const warning = (message: Message, remedy?: Message): Diagnosis => ({
    name: 'Checks',
    status: 'warning',
    version: null,
    message,
    remedy: remedy ?? null,
  })
  try {
    const runs = await session.ask('checks.try', {})
    return runs.length > 0
      ? runs.map(diagnoseCheck)
      : [warning('There are none, so work is merged unchecked.', 'Add some under gate.checks.')]
  } catch (error) {
    return problemsOf(error).map(({ message, remedy }) => warning(message, remedy))
  }
}

const MARKS: Record<Diagnosis['status'], string> = {
  ok: paint.green('✓'),
  warning: paint.yellow('!'),
  error: paint.red('✗'),
}

function describe({ name, status, version, message, remedy }: Diagnosis): string[] {
  const line = `${MARKS[status]} ${paint.bold(name)}${version ? ` ${version}` : ''}: ${oneLine(inEnglish(message))}`
  return remedy ? [line, `  ${inEnglish(remedy)}`] : [line]
}
