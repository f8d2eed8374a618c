import { msg } from '#contract/message'
import { environmentError, explained, refusal } from '../system/problem'
import { causeIn, oneLine } from '../system/text'
import { gitCached } from './cached'
import type { Author, Commit } from './commit-log'
import { git, gitFailure, gitLine, gitSucceeds, outputOf, type Checkout } from './core'
import { firstAccepted } from './message-hooks'
import { HOOK_NOT_STARTED } from './process/hook-guard'
import { isAncestor, resolveCommit } from './refs'
import { emptyTree, stageAll } from './trees'

export type { Commit }

interface CommitOptions {
  /** To be tried in turn, until the user's hooks accept one. */
  messages(): Promise<string[]>
  /**
   * These paths are committed as they are in the commit `like`, whatever the working tree or
   * earlier commits hold. Without it, they stay as they are staged.
   */
  unchanged: { paths: string[]; like: string | undefined }
  /** Saves asking Git first. If there is nothing to commit after all, the hooks run in vain. */
  expectsWork?: boolean
}

/**
 * Commits all uncommitted work, running the user's hooks. `refused` is the output of a hook that
 * rejected the work. A message that no hook accepts, or a signer that fails, is no fault of the work, and is thrown.
 */
export async function commitAll(
  checkout: Checkout,
  options: CommitOptions,
): Promise<{ refused?: string }> {
  const { paths, like } = options.unchanged
  await stageAll(checkout, { without: paths, like })
  if (!options.expectsWork && !(await hasStagedWork(checkout))) return {}

  // Tasks commit side by side, and none should start a repack under the others.
  const args = ['-c', 'maintenance.auto=false', 'commit', '--quiet', '--file=-']
  const commitWith = async (message: string) => {
    const result = await git(checkout, args, { input: `${message}\n`, accept: 'any' })
    if (result.exitCode === 0 || !(await hasStagedWork(checkout))) return {}
    if (result.stderr.includes(HOOK_NOT_STARTED))
      throw environmentError(explained('git.hookNotStarted', { cause: causeIn(outputOf(result)) }))
    return { refused: outputOf(result) || 'A Git hook refused the commit.' }
  }
  const messages = await options.messages()
  const [best = ''] = messages
  const first = await commitWith(best)
  if (!first.refused) return first
  await assertCanSign(checkout)
  const { offered } = await firstAccepted(checkout, messages)
  return offered === best ? first : commitWith(offered)
}

async function hasStagedWork(checkout: Checkout): Promise<boolean> {
  const isSame = await gitSucceeds(checkout, ['diff-index', '--cached', '--quiet', 'HEAD', '--'], {
    accept: [1],
  })
  return !isSame || (await resolveCommit(checkout, 'MERGE_HEAD')) !== undefined
}

/** HEAD, and the commit at which it left a branch. */
export async function readHeadSince(
  checkout: Checkout,
  branch: string,
): Promise<{ head: Commit; base: string }> {
  // Git answers with the tree, both tips, and then each of their merge bases after a `^`.
  const answer = await gitLine(checkout, ['rev-parse', 'HEAD^{tree}', `${branch}...HEAD`])
  const [tree = '', id = '', , base] = answer.split(/\s+\^?/)
  if (!base) throw refusal(msg('git.unrelatedWork', { folder: checkout.folder, branch }))
  return { head: { id, tree }, base }
}

export function readHead(checkout: Checkout): Promise<Commit> {
  return readCommit(checkout, 'HEAD')
}

export async function readCommit(checkout: Checkout, revision: string): Promise<Commit> {
  const ask = /^[0-9a-f]{40,}$/.test(revision) ? gitCached : git
  const { stdout } = await ask(checkout, ['rev-parse', revision, `${revision}^{tree}`])
  const [id = '', tree = ''] = stdout.split(/\s+/)
  return { id, tree }
}

/** Makes a commit that no branch points to yet. */
export async function commitTree(
  checkout: Checkout,
  {
    tree,
    parents,
    message,
    author,
  }: { tree: string; parents: string[]; message: string; author?: Author },
): Promise<string> {
  // Unlike `git commit`, this command ignores the setting unless it is told.
  const signs = await signsCommits(checkout)
  const flags = [...(signs ? ['-S'] : []), ...parents.flatMap((parent) => ['-p', parent])]
  const environment = {
    ...checkout.environment,
    ...(author && {
      GIT_AUTHOR_NAME: author.name,
      GIT_AUTHOR_EMAIL: author.email,
      GIT_AUTHOR_DATE: author.date,
    }),
  }
  const write = (args: string[]) =>
    git({ ...checkout, environment }, args, { input: `${message.trimEnd()}\n`, accept: 'any' })
  const args = ['commit-tree', ...flags, tree]
  const result = await write(args)
  if (result.exitCode === 0) return result.stdout.trim()
  const isSigner = signs && (await write(args.filter((arg) => arg !== '-S'))).exitCode === 0
  if (!isSigner) throw gitFailure(args, result)
  throw environmentError({
    message: msg('commit.signerFailed', { output: oneLine(result.stderr, 400) }),
    remedy: msg('commit.signerFailed.remedy'),
  })
}

export async function signsCommits(checkout: Checkout): Promise<boolean> {
  const setting = ['config', '--type=bool', '--get', 'commit.gpgSign']
  return (await gitCached(checkout, setting, { accept: [1] })).stdout.trim() === 'true'
}

/** Throws if the user signs their commits, and the signer does not work. */
export async function assertCanSign(checkout: Checkout): Promise<void> {
  if (await signsCommits(checkout))
    await commitTree(checkout, { tree: await emptyTree(checkout), parents: [], message: 'Trial' })
}

/**
 * Undoes the commits since `base`, from the first that touches one of `paths`, and keeps their work
 * staged. False if none touches them.
 */
export async function uncommitPaths(
  checkout: Checkout,
  base: string,
  paths: string[],
): Promise<boolean> {
  let back = 0
  while (await touchesAny(checkout, `${base}..HEAD~${back}`, paths)) back++
  if (back > 0) await git(checkout, ['reset', '--quiet', '--soft', `HEAD~${back}`])
  return back > 0
}

/** Undoes every commit since `base`, and keeps their work in the files. If they had `merged` a commit, the next one does too. */
export async function uncommitSince(
  checkout: Checkout,
  base: string,
  merged?: string,
): Promise<void> {
  const isMerged =
    merged !== undefined && merged !== base && (await isAncestor(checkout, merged, 'HEAD'))
  await git(checkout, ['reset', '--quiet', base, '--'])
  if (isMerged)
    await git(checkout, [
      'merge',
      '--quiet',
      '--strategy=ours',
      '--no-ff',
      '--no-commit',
      '--no-autostash',
      merged,
    ])
}

/** Whether any commit of a range touches one of `paths`, even if a later one took that back. */
export async function touchesAny(
  checkout: Checkout,
  range: string,
  paths: string[],
): Promise<boolean> {
  if (paths.length === 0) return false
  const args = ['rev-list', '-1', '--full-history', '--no-merges', range, '--', ...paths]
  return (await gitLine(checkout, ['--literal-pathspecs', ...args])) !== ''
}
