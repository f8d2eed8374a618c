import { msg } from '#contract/message'
import { environmentError, explained, refusal } from '../../system/problem'
import { oneLine, plainText } from '../../system/text'
import { outputOf, type Checkout } from '../core'
import { DEADLINES_MS, overNetwork } from './network'

const OUTPUT_SHOWN = 2000

export interface RemoteBranches {
  /** What the remote itself says, since the local `<remote>/HEAD` may be missing or stale. */
  defaultBranch: string | undefined
  commits: Map<string, string>
}

/** Asks a remote for its default branch, and for those of `names` that it has. */
export async function askRemote(
  checkout: Checkout,
  remote: string,
  names: string[],
): Promise<RemoteBranches> {
  const refs = names.map((name) => `refs/heads/${name}`)
  const args = ['ls-remote', '--symref', '--', remote, 'HEAD', ...refs]
  const output = await read(checkout, remote, args, DEADLINES_MS.refs)
  const listed = [...output.matchAll(/^([0-9a-f]+)\trefs\/heads\/(.+)$/gm)]
  return {
    defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(output)?.[1],
    commits: new Map(listed.map(([, commit = '', name = '']) => [name, commit])),
  }
}

/** Updates the remote-tracking branches of `names`, and nothing else. */
export async function fetchBranches(
  checkout: Checkout,
  remote: string,
  names: string[],
): Promise<void> {
  const refspecs = names.map((name) => `+refs/heads/${name}:refs/remotes/${remote}/${name}`)
  await fetchOnly(checkout, remote, refspecs)
}

/** Fetches a commit by its id, and moves no ref. A forge keeps a pull request's commits after its branch is deleted. */
export async function fetchCommit(checkout: Checkout, remote: string, id: string): Promise<void> {
  await fetchOnly(checkout, remote, [id])
}

async function fetchOnly(checkout: Checkout, remote: string, refspecs: string[]): Promise<void> {
  const only = [
    '--quiet',
    '--no-tags',
    '--no-prune',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
  ]
  await read(checkout, remote, ['fetch', ...only, '--', remote, ...refspecs], DEADLINES_MS.code)
}

/** Pushes one commit to one branch, never by force, and with no tag or submodule beside it. */
export async function pushCommit(
  checkout: Checkout,
  remote: string,
  { commit, branch }: { commit: string; branch: string },
): Promise<void> {
  const only = ['--quiet', '--no-follow-tags', '--recurse-submodules=no']
  const args = ['push', ...only, '--', remote, `${commit}:refs/heads/${branch}`]
  await push(checkout, remote, args, DEADLINES_MS.hookedCode)
}

/** Deletes a branch on the remote, but only while it is at `commit`. */
export async function deleteRemoteBranch(
  checkout: Checkout,
  remote: string,
  { commit, branch }: { commit: string; branch: string },
): Promise<void> {
  const ref = `refs/heads/${branch}`
  const args = ['push', '--quiet', `--force-with-lease=${ref}:${commit}`, '--', remote, `:${ref}`]
  await push(checkout, remote, args, DEADLINES_MS.code)
}

async function push(
  checkout: Checkout,
  remote: string,
  args: string[],
  deadlineMs: number,
): Promise<void> {
  const result = await overNetwork(checkout, args, { deadlineMs })
  if (!('timedOut' in result) && result.exitCode === 0) return
  const output =
    'timedOut' in result ? result.timedOut : plainText(outputOf(result)).slice(-OUTPUT_SHOWN)
  throw refusal(msg('git.pushFailed', { remote, output }), msg('git.pushFailed.remedy'))
}

async function read(
  checkout: Checkout,
  remote: string,
  args: string[],
  deadlineMs: number,
): Promise<string> {
  const result = await overNetwork(checkout, args, { deadlineMs })
  if (!('timedOut' in result) && result.exitCode === 0) return result.stdout
  const output = 'timedOut' in result ? result.timedOut : oneLine(result.stderr)
  throw environmentError(explained('git.unreachable', { remote, output }))
}
