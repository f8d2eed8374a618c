import { ProcessTree } from '../../system/process-tree'
import { git, gitLine, outputOf, type Checkout } from '../core'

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

/** Git has no time limit of its own. Code may be large, and may have a hook to pass. */
const RECORD_DEADLINE_MS = 60_000
const CODE_DEADLINE_MS = 5 * 60_000

/**
 * Fetches so that the local refs match the remote's, and touches no other ref. Returns the error,
 * if any.
 */
export function mirrorRefs(site: RemoteSite, refspecs: string[]): Promise<string | undefined> {
  const only = ['--no-tags', '--no-prune-tags', '--refmap=', '--no-recurse-submodules']
  const quietly = ['--quiet', '--no-write-fetch-head', '--no-auto-maintenance']
  const args = ['fetch', '--prune', ...only, ...quietly, '--', site.remote, ...refspecs]
  return overNetwork(site, args, CODE_DEADLINE_MS)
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
  return overNetwork(site, args, hasCode ? CODE_DEADLINE_MS : RECORD_DEADLINE_MS)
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

async function overNetwork(
  { repository, signal }: RemoteSite,
  args: string[],
  deadlineMs: number,
): Promise<string | undefined> {
  const processes = new ProcessTree()
  const checkout = { ...repository, environment: processes.mark(repository.environment) }
  const deadline = AbortSignal.timeout(deadlineMs)
  try {
    const result = await processes.endOnAbort(AbortSignal.any([signal, deadline]), () =>
      git(checkout, args, { accept: 'any' }),
    )
    return result.exitCode === 0 ? undefined : outputOf(result) || 'Git gave no reason.'
  } catch (error) {
    if (deadline.aborted) return `It gave no answer in ${deadlineMs / 1000} seconds.`
    throw error
  }
}
