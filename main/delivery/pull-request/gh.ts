import { execFile } from 'node:child_process'
import type { z } from 'zod'
import { msg } from '#contract/message'
import type { Checkout } from '../../git/core'
import { findProgram } from '../../system/environment'
import { parseJson } from '../../system/json'
import { environmentError, explained, ProblemError, refusal } from '../../system/problem'
import { oneLine } from '../../system/text'

const DEADLINE_MS = 60_000
/** A CI job's log can be this long. */
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
const NOT_LOGGED_IN = /gh auth login|HTTP 401/
const OFFLINE = /error connecting|dial (tcp|unix)|no such host|timeout|connection (refused|reset)/i
const UNATTENDED = { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' }
/** These would put colour into the JSON. */
const AS_A_PIPE = { GH_FORCE_TTY: undefined, CLICOLOR_FORCE: undefined }

function findGh({ folder, environment }: Checkout): string {
  const program = findProgram('gh', environment, folder)
  if (program) return program
  throw environmentError(explained('gh.missing'))
}

/** Runs the user's own `gh`, with their login, and gives what it prints. */
export function gh(checkout: Checkout, args: string[], input = ''): Promise<string> {
  const options = {
    cwd: checkout.folder,
    env: { ...checkout.environment, ...UNATTENDED, ...AS_A_PIPE },
    timeout: DEADLINE_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  }
  return new Promise((resolve, reject) => {
    const child = execFile(findGh(checkout), args, options, (error, stdout, stderr) => {
      if (error) reject(ghFailure(stderr || (error.killed ? 'timeout' : error.message)))
      else resolve(stdout)
    })
    // It may end without reading, and then its own error is the one to tell.
    child.stdin?.on('error', () => {}).end(input)
  })
}

export function parseAnswer<T>(text: string, schema: z.ZodType<T>): T {
  const value = parseJson(text, schema)
  if (value !== undefined) return value
  throw environmentError(explained('gh.unreadable', { answer: oneLine(text, 200) }))
}

function ghFailure(output: string): ProblemError {
  const said = oneLine(output, 500)
  if (/none of the git remotes/.test(output)) return environmentError(explained('gh.unknownHost'))
  if (NOT_LOGGED_IN.test(output)) return environmentError(explained('gh.loggedOut'))
  if (OFFLINE.test(output)) return environmentError(explained('gh.unreachable', { output: said }))
  return refusal(msg('gh.failed', { output: said }))
}
