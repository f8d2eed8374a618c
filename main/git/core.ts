import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '#contract/message'
import type { Environment } from '../system/environment'
import { ProblemError } from '../system/problem'
import { commandIn, invoke, type GitCall, type GitResult } from './process/invoke'
import { clearIfStale, lockedOut, lockIn } from './process/stale-lock'

/** A working tree, and the environment that Git and the user's hooks run with in it. */
export interface Checkout {
  folder: string
  environment: Environment
}

export type { GitResult }

interface GitOptions extends Pick<GitCall, 'input'> {
  /** Exit codes that are not errors. Zero is always accepted. */
  accept?: number[] | 'any'
}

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
  const result = await executeWithRetry(checkout, args, options)
  // A held lock fails any command, and must not be mistaken for an accepted result such as a hook's
  // refusal.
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
    message: msg('git.failed', { command: commandIn(args), output: outputOf(result) }),
    remedy: DISK_FAULT.test(result.stderr) ? msg('git.diskFault.remedy') : undefined,
  })
}

export function outputOf({ stdout, stderr }: GitResult): string {
  return `${stdout}${stderr}`.trim()
}

/** Splits the output of a command run with `-z`. */
export function nulSeparated(output: string): string[] {
  return output.split('\0').filter((field) => field !== '')
}

/** Retries while a lock file is held, since agents run Git too and hold its locks briefly. */
async function executeWithRetry(
  checkout: Checkout,
  args: string[],
  options: GitOptions,
): Promise<GitResult> {
  const delays = [...LOCK_RETRY_DELAYS_MS]
  for (let cleared = 0; ;) {
    const result = await execute(checkout, args, options)
    const lock = result.exitCode === 0 ? undefined : lockIn(result.stderr)
    if (!lock) return result
    const delay = delays.shift()
    if (delay !== undefined) await sleep(delay)
    else if (++cleared > MAX_STALE_LOCKS || !clearIfStale(path.resolve(checkout.folder, lock)))
      return result
  }
}

function execute(checkout: Checkout, args: string[], { input }: GitOptions): Promise<GitResult> {
  if (!fs.existsSync(checkout.folder)) {
    throw new ProblemError({
      code: 'environment',
      file: checkout.folder,
      message: msg('git.folderGone'),
      remedy: msg('git.folderGone.remedy'),
    })
  }
  const { folder, environment } = checkout
  return invoke({ folder, environment, args, input })
}
