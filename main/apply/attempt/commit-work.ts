import fs from 'node:fs'
import path from 'node:path'
import { refusedCommit, type Failure } from '../../gate/failures'
import { faultsBeforeCommit, hugeFiles } from '../../gate/proofs/sound-commit'
import { leaked, unencrypted } from '../../gate/secrets/leaks'
import { addsFileOver, listAdditions, MESSAGE_FILE } from '../../git/added-text'
import { changedFiles, type ChangedFile } from '../../git/changed-files'
import { uncommitSince, type Commit } from '../../git/commit'
import { findUnencrypted, usesGitCrypt } from '../../git/worktrees/filters'
import { readWorkingState } from '../../git/status'
import { CommitWording } from '../../merge/commit-wording'
import type { Config } from '../../specs/config/model'
import { leaksIn } from '../../worktrees/secrets/find-leaks'
import type { AttemptContext } from './context'

interface Rules {
  config: Config
  /** A person has accepted the work, and may want a large file. Nobody can accept a secret. */
  allowsHugeFiles: boolean
  signal: AbortSignal
}

export interface Committed {
  head: Commit
  base: string
  files: ChangedFile[]
  /** The text that its commits add, file by file. */
  added: string[]
}

/** Commits what an agent left. No commit on the branch then holds a secret or a huge file, or else none is made. */
export async function commitWork(
  context: AttemptContext,
  rules: Rules,
): Promise<Committed | { faults: Failure[] }> {
  const { job, repository, worktree, processes } = context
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
    const { head, base } = await worktree.readWork()
    const files = await changedFiles(worktree.checkout, { base, head: head.id })
    const work = { head, base, files }
    const { faults: unfit, added = [] } = await inspect(context, work, {
      ...rules,
      isOneCommit: isAnew || state.head === base,
    })
    if (!unfit) return { ...work, added }
    await uncommitSince(worktree.checkout, work.base, job.state.worktree.update?.commit)
    if (isAnew) return { faults: unfit }
  }
}

/** Finds what must not be in the history. The search for secrets also shows what the work adds. */
async function inspect(
  { job, repository, worktree }: AttemptContext,
  { head: { id: head }, base, files }: Omit<Committed, 'added'>,
  { config, allowsHugeFiles, isOneCommit }: Rules & { isOneCommit: boolean },
): Promise<{ faults?: Failure[]; added?: string[] }> {
  if (head === base) return {}
  const others = [job.state.worktree.update?.commit ?? []].flat()
  const isSmall = ({ path: file, new: version }: ChangedFile) => {
    const stat =
      version && fs.lstatSync(path.join(worktree.checkout.folder, file), { throwIfNoEntry: false })
    return !version || (stat?.size ?? Infinity) <= config.gate.maxFileBytes
  }
  if (
    !allowsHugeFiles &&
    // One commit holds only what the worktree does, which spares asking Git.
    !(isOneCommit && files.every(isSmall)) &&
    (await addsFileOver(repository, [head, '--not', base, ...others], config.gate.maxFileBytes))
  )
    return { faults: await hugeFiles(repository, files, config) }
  const additions = listAdditions(repository, [head, '--not', base, ...others])
  const [leaks, plain] = await Promise.all([
    leaksIn(repository, base, additions, config),
    usesGitCrypt(repository).then((isUsed) =>
      isUsed ? findUnencrypted(worktree.checkout, [head, '--not', base, ...others]) : [],
    ),
  ])
  if (plain.length > 0) return { faults: [unencrypted(plain)] }
  if (leaks.length > 0) return { faults: [leaked(leaks)] }
  return {
    added: (await additions).flatMap(({ file, text }) => (file === MESSAGE_FILE ? [] : text)),
  }
}
