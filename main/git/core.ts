import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { GitError, simpleGit } from 'simple-git'
import type { Environment } from '../system/environment'
import { ProblemError } from '../system/problem'
import { clearIfStale, lockedOut, lockIn } from './stale-lock'

/** A working tree, and the environment that Git and the user's hooks run with in it. */
export interface Checkout {
  folder: string
  environment: Environment
}

export interface GitResult {
  exitCode: number
  stdout: string
  stderr: string
}

interface GitOptions {
  /** Exit codes that are answers and not failures. Zero always is. */
  accept?: number[] | 'any'
  input?: string
}

/** Only a hook or a filter that hangs takes this long. */
const DEADLINE_MS = 15 * 60_000
/** A hook may leave a child that holds the pipes open, so these commands also end a while after they exit. */
const RUNS_HOOKS = ['commit', 'merge', 'worktree']
const HOOK_OUTPUT_MS = 1000
const LOCK_RETRY_DELAYS_MS = [50, 200, 500, 1000]
/** A commit that was killed leaves one each on the index, HEAD and the branch. */
const MAX_STALE_LOCKS = 5
const DISK_FAULT =
  /^(error|fatal): .*(No space left on device|Disk quota exceeded|Read-only file system)/m

/** Runs Git and judges by its exit code. simple-git alone takes a silent failure for a success. */
export async function git(
  checkout: Checkout,
  args: string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const result = await executePatiently(checkout, args, options.input)
  // These fail any command, and must not pass for its answer, such as a hook's refusal.
  const lock = result.exitCode === 0 ? undefined : lockIn(result.stderr)
  if (lock) throw lockedOut(path.resolve(checkout.folder, lock))
  if (result.exitCode !== 0 && DISK_FAULT.test(result.stderr)) throw gitFailure(args, result)
  const { accept = [] } = options
  if (result.exitCode === 0 || accept === 'any' || accept.includes(result.exitCode)) return result
  throw gitFailure(args, result)
}

/** The output of a command that prints one line. */
export async function gitLine(
  checkout: Checkout,
  args: string[],
  options?: GitOptions,
): Promise<string> {
  const { stdout } = await git(checkout, args, options)
  return stdout.replace(/\r?\n$/, '')
}

export function gitFailure(args: string[], result: GitResult): ProblemError {
  return new ProblemError({
    code: 'environment',
    message: `git ${commandIn(args)} failed: ${outputOf(result)}`,
    remedy: DISK_FAULT.test(result.stderr)
      ? 'Make room on that disk, or make it writable, and run again. No work is lost.'
      : undefined,
  })
}

export function outputOf({ stdout, stderr }: GitResult): string {
  return `${stdout}${stderr}`.trim()
}

/** Splits the output of a command run with `-z`. */
export function nulSeparated(output: string): string[] {
  return output.split('\0').filter((field) => field !== '')
}

/** Agents run Git too, and hold its lock files for a moment. */
async function executePatiently(
  checkout: Checkout,
  args: string[],
  input?: string,
): Promise<GitResult> {
  const delays = [...LOCK_RETRY_DELAYS_MS]
  for (let cleared = 0; ;) {
    const result = await execute(checkout, args, input)
    const lock = result.exitCode === 0 ? undefined : lockIn(result.stderr)
    if (!lock) return result
    const delay = delays.shift()
    if (delay !== undefined) await sleep(delay)
    else if (++cleared > MAX_STALE_LOCKS || !clearIfStale(path.resolve(checkout.folder, lock)))
      return result
  }
}

async function execute(
  { folder, environment }: Checkout,
  args: string[],
  input?: string,
): Promise<GitResult> {
  if (!fs.existsSync(folder)) {
    const remedy =
      'If it was a worktree, the next start makes it again from its branch and last snapshot.'
    throw new ProblemError({
      code: 'environment',
      file: folder,
      message: 'This folder has been deleted or moved.',
      remedy,
    })
  }
  const env = { ...environment, LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0' }
  let result: GitResult | undefined
  const client = simpleGit({
    baseDir: folder,
    strict: true,
    abort: AbortSignal.timeout(DEADLINE_MS),
    // simple-git leaves stdin open for an empty string, and Git would wait on it for ever.
    input: () => (input === '' ? Buffer.alloc(0) : input),
    completion: { onClose: true, onExit: RUNS_HOOKS.includes(commandIn(args)) && HOOK_OUTPUT_MS },
    // These are the user's own settings, which their hooks and credential helpers rely on.
    allowEnvironment: Object.keys(env),
    allowConfig: [...configKeysIn(environment), 'submodule.active', 'maintenance.auto'],
    unsafe: { allowAbbreviatedOptions: true },
    errors(error, { exitCode, stdOut, stdErr }) {
      if (error instanceof GitError && 'plugin' in error) return error
      result = { exitCode: exitCode ?? -1, stdout: text(stdOut), stderr: text(stdErr) }
      return undefined
    },
  })
  await client.env(env).outputHandler(skipSilenceDelay).raw(args)
  if (!result) throw new Error(`git ${commandIn(args)} gave no result.`)
  return result
}

/** simple-git waits 50 ms more for a command that printed nothing. An empty chunk counts as output. */
function skipSilenceDelay(_command: string, stdout: NodeJS.ReadableStream): void {
  stdout.once('end', () => stdout.emit('data', Buffer.alloc(0)))
}

/** The first word that is neither one of Git's own options nor a setting. */
function commandIn(args: string[]): string {
  return args.find((word) => !word.startsWith('-') && !word.includes('=')) ?? ''
}

function configKeysIn(environment: Environment): string[] {
  const entries = Object.entries(environment)
  return entries.filter(([name]) => name.startsWith('GIT_CONFIG_KEY_')).map(([, key]) => key)
}

function text(chunks: Buffer[]): string {
  return Buffer.concat(chunks).toString('utf8')
}
