import { inEnglish } from '#contract/messages/render'
import { git, gitLine, outputOf, type Checkout } from '../core'
import { DEADLINES_MS, overNetwork } from './network'

export interface RemoteSite {
  repository: Checkout
  remote: string
  signal: AbortSignal
}

export interface RefUpdate {
  ref: string
  to: string
  /** What the ref must be at, with null for "must not exist". Without it, only a fast-forward is accepted. */
  expected?: string | null
}

/**
 * Fetches so that the local refs match the remote's, and touches no other ref. Returns the error,
 * if any.
 */
export function mirrorRefs(site: RemoteSite, refspecs: string[]): Promise<string | undefined> {
  const only = ['--no-tags', '--no-prune-tags', '--refmap=', '--no-recurse-submodules']
  const quietly = ['--quiet', '--no-write-fetch-head', '--no-auto-maintenance']
  const args = ['fetch', '--prune', ...only, ...quietly, '--', site.remote, ...refspecs]
  return errorOf(site, args, DEADLINES_MS.code)
}

/**
 * Updates all of these refs on the remote, or none. Returns the error, if any, in which case the
 * outcome is unknown. The user's pre-push hook runs only if code is pushed.
 */
export function swapRefs(
  site: RemoteSite,
  updates: RefUpdate[],
  { hasCode = false } = {},
): Promise<string | undefined> {
  const leases = updates.flatMap(({ ref, expected }) =>
    expected === undefined ? [] : `--force-with-lease=${ref}:${expected ?? ''}`,
  )
  const args = [
    ...['push', '--atomic', '--quiet', '--no-follow-tags', '--recurse-submodules=no'],
    ...(hasCode ? [] : ['--no-verify']),
    ...leases,
    ...['--', site.remote],
    ...updates.map(({ ref, to }) => `${to}:${ref}`),
  ]
  return errorOf(site, args, hasCode ? DEADLINES_MS.code : DEADLINES_MS.refs)
}

export async function readMessages(
  checkout: Checkout,
  commits: string[],
): Promise<Map<string, string>> {
  if (commits.length === 0) return new Map()
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%H%x00%B%x00']
  const args = ['rev-list', '--no-walk', ...format, '--stdin']
  const { stdout } = await git(checkout, args, { input: `${commits.join('\n')}\n` })
  const found = [...stdout.matchAll(/([0-9a-f]+)\0([^\0]*)\0/g)]
  return new Map(found.map(([, commit = '', message = '']) => [commit, message]))
}

/** A commit that only carries a message. It is never signed, since that could ask for a passphrase. */
export function commitMessage(
  checkout: Checkout,
  { tree, parent, message }: { tree: string; parent?: string; message: string },
): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), tree]
  return gitLine(checkout, args, { input: message })
}

async function errorOf(
  { repository, signal }: RemoteSite,
  args: string[],
  deadlineMs: number,
): Promise<string | undefined> {
  const result = await overNetwork(repository, args, { deadlineMs, signal })
  if ('timedOut' in result) return inEnglish(result.timedOut)
  return result.exitCode === 0 ? undefined : outputOf(result) || 'Git gave no reason.'
}
