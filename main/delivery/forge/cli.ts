import { execFile } from 'node:child_process'
import type { z } from 'zod'
import type { ForgeKind } from '#contract/delivery'
import { msg } from '#contract/message'
import type { Checkout } from '../../git/core'
import { findProgram, type Environment } from '../../system/environment'
import { parseJson } from '../../system/json'
import { environmentError, explained, ProblemError } from '../../system/problem'
import { oneLine } from '../../system/text'

export const FORGES = {
  github: { forge: 'GitHub', program: 'gh', site: 'https://cli.github.com' },
  gitlab: { forge: 'GitLab', program: 'glab', site: 'https://gitlab.com/gitlab-org/cli' },
} satisfies Record<ForgeKind, object>

const DEADLINE_MS = 60_000
/** A CI job's log can be this long. */
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024
const NOT_LOGGED_IN = /gh auth login|HTTP 401|401 Unauthorized|invalid_(token|grant)/
const OFFLINE = /error connecting|dial (tcp|unix)|no such host|timeout|connection (refused|reset)/i
const NOT_FOUND = /HTTP 404|\b404 .*Not ?Found|Could not resolve to an? /i

/** Neither program may ask a question, look for an update or put colour into its JSON. */
export function unattended(environment: Environment): Environment {
  return {
    ...environment,
    ...{ NO_COLOR: '1', CLICOLOR_FORCE: '' },
    ...{ GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', GH_FORCE_TTY: '' },
    GLAB_CHECK_UPDATE: 'false',
  }
}

/** The forge, or its program, answered and said no. */
export class Declined extends ProblemError {
  constructor(
    program: string,
    readonly output: string,
  ) {
    super({ code: 'refused', message: msg('forge.failed', { program, output }) })
  }
}

export async function unlessNotFound<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request
  } catch (error) {
    if (error instanceof Declined && NOT_FOUND.test(error.output)) return undefined
    throw error
  }
}

/** The user's own `gh` or `glab`, with their login. */
export class ForgeCli {
  constructor(
    private readonly checkout: Checkout,
    private readonly kind: ForgeKind,
    private readonly host: string,
  ) {}

  /** Gives what it prints. */
  run(args: string[], input = ''): Promise<string> {
    const { folder, environment } = this.checkout
    const options = {
      cwd: folder,
      env: unattended(environment),
      timeout: DEADLINE_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
      windowsHide: true,
    }
    return new Promise((resolve, reject) => {
      const file = findProgram(FORGES[this.kind].program, environment, folder)
      if (!file) throw environmentError(explained('forge.missing', FORGES[this.kind]))
      const child = execFile(file, args, options, (error, stdout, stderr) => {
        if (error) reject(this.failure(stderr || (error.killed ? 'timeout' : error.message)))
        else resolve(stdout)
      })
      // It may end without reading, and then its own error is the one to tell.
      child.stdin?.on('error', () => {}).end(input)
    })
  }

  async json<T>(schema: z.ZodType<T>, args: string[], input?: string): Promise<T> {
    const text = await this.run(args, input)
    // For an empty list, an old gh prints nothing.
    const value = parseJson(text || '[]', schema)
    if (value !== undefined) return value
    const { program } = FORGES[this.kind]
    throw environmentError(explained('forge.unreadable', { program, answer: oneLine(text, 200) }))
  }

  private failure(stderr: string): ProblemError {
    const output = oneLine(stderr, Infinity)
    const values = { ...FORGES[this.kind], host: this.host, output: oneLine(output, 500) }
    if (NOT_LOGGED_IN.test(output)) return environmentError(explained('forge.loggedOut', values))
    if (OFFLINE.test(output)) return environmentError(explained('forge.unreachable', values))
    return new Declined(values.program, values.output)
  }
}
