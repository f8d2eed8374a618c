import { refusedCommit, type Failure } from '../../gate/failures'
import { faultsBeforeCommit, hugeFiles } from '../../gate/proofs/sound-commit'
import { findLeaks, leaked, unencrypted } from '../../gate/secrets/leaks'
import { addsFileOver } from '../../git/added-text'
import { changedFiles } from '../../git/changed-files'
import { uncommitSince, type Commit } from '../../git/commit'
import { findUnencrypted, usesGitCrypt } from '../../git/filters'
import { readWorkingState } from '../../git/status'
import { CommitWording } from '../../merge/commit-wording'
import type { Config } from '../../specs/config/model'
import type { Site } from './site'

interface Rules {
  config: Config
  /** A person has accepted the work, and may want a large file. Nobody can accept a secret. */
  allowsHugeFiles: boolean
  signal: AbortSignal
}

/** Commits what an agent left. No commit on the branch then holds a secret or a huge file, or else none is made. */
export async function commitWork(
  site: Site,
  rules: Rules,
): Promise<{ head: Commit; base: string } | { faults: Failure[] }> {
  const { job, repository, worktree, processes } = site
  const messages = async () =>
    (await CommitWording.read(repository, rules.config)).forLeftovers(job)
  let state = await readWorkingState(worktree.checkout)
  if (await worktree.ensureOnBranch(state.branch)) state = await readWorkingState(worktree.checkout)
  const faults = await faultsBeforeCommit(worktree.checkout, state, job.state.worktree.conflicts)
  if (faults.length > 0) return { faults }

  // The fault may lie only in an earlier commit, and then committing all the work anew mends it.
  for (let isAnew = false; ; isAnew = true) {
    const { refused } = await worktree.commit(
      { config: rules.config, messages, found: isAnew ? undefined : state },
      processes.checks,
      rules.signal,
    )
    if (refused) return { faults: [refusedCommit(refused)] }
    const work = await worktree.readWork()
    const unfit = await findUnfit(site, work, rules)
    if (!unfit) return work
    await uncommitSince(worktree.checkout, work.base, job.state.worktree.update?.commit)
    if (isAnew) return { faults: unfit }
  }
}

async function findUnfit(
  { job, repository, worktree }: Site,
  { head: { id: head }, base }: { head: Commit; base: string },
  { config, allowsHugeFiles }: Rules,
): Promise<Failure[] | undefined> {
  if (head === base) return undefined
  const others = [job.state.worktree.update?.commit ?? []].flat()
  if (
    !allowsHugeFiles &&
    (await addsFileOver(repository, [head, '--not', base, ...others], config.gate.maxFileBytes))
  )
    return hugeFiles(repository, await changedFiles(repository, { base, head }), config)
  const [leaks, plain] = await Promise.all([
    findLeaks(repository, { base, head, others }, config),
    usesGitCrypt(repository).then((isUsed) =>
      isUsed ? findUnencrypted(worktree.checkout, [head, '--not', base, ...others]) : [],
    ),
  ])
  if (plain.length > 0) return [unencrypted(plain)]
  return leaks.length > 0 ? [leaked(leaks)] : undefined
}
