import { execFile } from 'node:child_process'
import type { Environment } from '../environment'
import { plainText } from '../text'
import { launchable } from './launchable'

export interface ProgramResult {
  ok: boolean
  stdout: string
  stderr: string
}

/**
 * Runs a short command, and never rejects: any failure is `ok: false`. It uses `execFile` because
 * execa's timeout does not end the wait while a grandchild holds the output pipe.
 */
export function askProgram(
  file: string,
  args: string[],
  place: { environment: Environment; cwd: string; timeoutMs?: number },
): Promise<ProgramResult> {
  const { environment, cwd, timeoutMs = 10_000 } = place
  return new Promise((resolve) => {
    const program = launchable({ file, args }, environment, cwd)
    const options = { ...program.options, cwd, env: environment, timeout: timeoutMs }
    execFile(program.file, program.args, options, (error, stdout, stderr) =>
      resolve({ ok: error === null, stdout: plainText(stdout), stderr: plainText(stderr) }),
    ).stdin?.end()
  })
}
