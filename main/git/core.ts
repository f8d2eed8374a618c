import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '#contract/message'
import type { Environment } from '../system/environment'
import { hideSecrets } from '../system/logs/secrets'
import { environmentError, explained, ProblemError } from '../system/problem'
import type { ProcessTree } from '../system/processes/process-tree'
import { commandIn, invoke, type GitCall, type GitResult } from './process/invoke'
import { clearIfStale, lockIn } from './process/stale-lock'

/** A working tree, and the environment that Git and the user's hooks run with in it. */
export interface Checkout {
  folder: string
  environment: Environment
  /** Git and its hooks run in this tree, so that they can be ended with it. */
  processes?: ProcessTree
}

export type { GitResult }

interface GitOptions extends Pick<GitCall, 'input' | 'deadlineMs'> {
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
  { accept = [], ...options }: GitOptions = {},
): Promise<GitResult> {
  const result = await invokeWithRetry({ ...checkout, args, ...options })
  const isAccepted = accept === 'any' || accept.includes(result.exitCode)
  if (result.exitCode === 0 || (isAccepted && !DISK_FAULT.test(result.stderr))) return result
  throw gitFailure(args, result)
}

/** The output of a command that prints one line. */
export async function gitLine(...call: Parameters<typeof git>): Promise<string> {
  return (await git(...call)).stdout.replace(/\r?\n$/, '')
}

/** The lines that a command prints, without empty ones. */
export async function gitLines(...call: Parameters<typeof git>): Promise<string[]> {
  return (await git(...call)).stdout.split('\n').filter(Boolean)
}

/** The fields that a command run with `-z` prints. */
export async function gitFields(...call: Parameters<typeof git>): Promise<string[]> {
  return nulSeparated((await git(...call)).stdout)
}

/** For a command that answers by its exit code. */
export async function gitSucceeds(...call: Parameters<typeof git>): Promise<boolean> {
  return (await git(...call)).exitCode === 0
}

/** Where a file of Git's own, such as `index`, is for this working tree. */
export function gitPath(checkout: Checkout, name: string): Promise<string> {
  return gitLine(checkout, ['rev-parse', '--path-format=absolute', '--git-path', name])
}

export function gitFailure(args: string[], result: GitResult): ProblemError {
  return environmentError({
    message: msg('git.failed', { command: commandIn(args), output: outputOf(result) }),
    remedy: DISK_FAULT.test(result.stderr) ? msg('git.diskFault.remedy') : undefined,
  })
}

/** For people and logs. A hook may print anything, so secrets are hidden. */
export function outputOf({ stdout, stderr }: GitResult): string {
  return hideSecrets(`${stdout}${stderr}`.trim())
}

/** Splits the output of a command run with `-z`. */
export function nulSeparated(output: string): string[] {
  return output.split('\0').filter((field) => field !== '')
}

/**
 * Retries while a lock file is held, since agents run Git too and hold its locks briefly. A lock that
 * stays is thrown, so that it is not mistaken for an accepted result such as a hook's refusal.
 */
async function invokeWithRetry(call: GitCall): Promise<GitResult> {
  const { folder } = call
  const delays = [...LOCK_RETRY_DELAYS_MS]
  for (let cleared = 0; ;) {
    if (!fs.existsSync(folder))
      throw environmentError({ file: folder, ...explained('git.folderGone') })
    const result = await invoke(call)
    const lock = result.exitCode === 0 ? undefined : lockIn(result.stderr)
    if (!lock) return result
    const file = path.resolve(folder, lock)
    const delay = delays.shift()
    if (delay !== undefined) await sleep(delay)
    else if (++cleared > MAX_STALE_LOCKS || !clearIfStale(file))
      throw environmentError({ file, ...explained('git.locked') })
  }
}
