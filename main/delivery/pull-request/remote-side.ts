import { msg } from '#contract/message'
import { readCommit } from '../../git/commit'
import { askRemote, fetchBranches, pushCommit } from '../../git/remote/branches'
import { ProblemError, problemsOf, refusal } from '../../system/problem'
import type { Remotes } from '../../tasks/remotes'
import type { DeliveryContext } from '../context'
import { FORGES } from '../forge/cli'
import { baseBranchOf, noBase, originOf } from '../standing'
import type { Route } from './route'

/** How the remotes stand: the pull request's base and its commit, and what was pushed before. */
export interface RemoteSide extends Remotes {
  base: string
  tip: string
  pushed: string | undefined
}

export async function usualBase(
  context: DeliveryContext,
  { remote, pushRemote }: Remotes,
): Promise<string | undefined> {
  const started = originOf(context.change) ?? ''
  const from = [remote, pushRemote].find((name) => started.startsWith(`${name}/`))
  const there = from && started.slice(from.length + 1)
  const { base } = context.services.settings.config.pr
  return base ?? (there === 'HEAD' ? undefined : there) ?? baseBranchOf(context)
}

export async function readRemoteSide(
  { repository }: DeliveryContext,
  { remotes, head: { branch, fork } }: Route,
  wanted: string | undefined,
): Promise<RemoteSide> {
  const { remote, pushRemote } = remotes
  const target = await askRemote(repository, remote, [branch, wanted ?? []].flat())
  const { commits, defaultBranch } = target
  const base = wanted ?? defaultBranch
  if (!base || (base === branch && !fork)) throw noBase('--base')
  if (base !== defaultBranch && !commits.has(base)) {
    const other = defaultBranch ? `\`--base ${defaultBranch}\`` : '`--base`'
    throw refusal(
      msg('pr.noBase', { remote, base }),
      fork
        ? msg('pr.noBase.fromFork', { other })
        : msg('pr.noBase.remedy', { remote, base, other }),
    )
  }
  const source = pushRemote === remote ? target : await askRemote(repository, pushRemote, [branch])
  const pushed = source.commits.get(branch)
  await fetchBranches(repository, remote, [base])
  if (pushed) await fetchBranches(repository, pushRemote, [branch])
  const { id: tip } = await readCommit(repository, `refs/remotes/${remote}/${base}`)
  return { ...remotes, base, tip, pushed }
}

/** The forge is asked for the user's rights only after a failure, since Git may use another login than it does. */
export async function push(
  { repository }: DeliveryContext,
  { remotes, forge, head: { branch, fork } }: Route,
  commit: string,
): Promise<void> {
  try {
    await pushCommit(repository, remotes.pushRemote, { commit, branch })
  } catch (error) {
    const facts = fork ?? (await forge.describe(forge.hosted.path).catch(() => undefined))
    if (facts?.mayPush !== false) throw error
    const { forge: name } = FORGES[forge.hosted.kind]
    const remedy = msg('pr.useFork', { repository: facts.path, forge: name })
    throw new ProblemError(problemsOf(error).map((problem) => ({ ...problem, remedy })))
  }
}
