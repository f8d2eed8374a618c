import path from 'node:path'
import { findClash } from '../git/branches/branch-clash'
import { gitLine, type Checkout } from '../git/core'
import { deleteBranch, readBranch, setRef } from '../git/refs'
import { askRemote } from '../git/remote/branches'
import { planFile } from '../specs/paths'
import { changeBranch, namedLike, spareName } from '../tasks/branches'
import type { Change } from '../tasks/change/change'
import { keyFor, pastNameOf } from '../tasks/change/change-record'
import type { ChangeRegistry } from '../tasks/change/change-registry'
import { assertNotCheckedOut } from './change-branch'

/**
 * Gives a change that has never run a branch, and a name on the remote, that hold no other change's work.
 * An earlier change of the same name keeps its work, on a branch with another name.
 */
export async function claimBranch(
  repository: Checkout,
  change: Change,
  { changes, remote }: { changes: ChangeRegistry; remote: string | null },
): Promise<void> {
  if (change.hasStarted || change.record.isClaimed) return
  const wanted = [change.branch, ...change.tasks.map(({ id }) => change.placeOf(id).branch)]
  if (await findClash(repository, wanted)) change.update({ branch: spareName(change.branch) })
  const branchOf = (name: string) => namedLike(change.branch, changeBranch(name))
  const holder = changes.holderOfBranch(change)
  const generation = await generationOf(repository, change, holder, remote)
  const remoteName = keyFor(change.record.name, generation)
  // A renamed change is still at work on that branch.
  const branch = holder?.isPresent ? branchOf(change.key) : change.branch

  const left = await readBranch(repository, branch)
  const hasResults = change.writtenTasks.some(({ status }) => status === 'completed')
  if (holder ? !holder.isPresent : left && generation > 1 && !hasResults) {
    const aside = branchOf(
      holder ? pastNameOf(holder.key) : keyFor(change.key, left?.commit.slice(0, 7) ?? ''),
    )
    if (left) {
      assertNotCheckedOut(branch, left)
      await setRef(repository, `refs/heads/${aside}`, left.commit)
      await deleteBranch(repository, branch, left.commit)
    }
    holder?.update({ branch: aside })
  }
  change.update({ branch, remoteName, isClaimed: true })
  change.isBranchInherited = false
}

/** A pull can delete a change and bring another of the same name, and its folder stays where it is throughout. */
export async function isReplaced(repository: Checkout, change: Change): Promise<boolean> {
  const { origin } = change.record
  if (
    !origin ||
    !change.isPresent ||
    change.writtenTasks.some(({ status }) => status !== 'pending')
  )
    return false
  return (await countDeletions(repository, change, `${origin.commit}..HEAD`)) > 0
}

/** Counts from 1 the changes that have had this name. Clones must agree, so it goes by what they share where it can. */
async function generationOf(
  repository: Checkout,
  change: Change,
  holder: Change | undefined,
  remote: string | null,
): Promise<number> {
  const { name, earlierArchives } = change.record
  const ofHolder = holder ? Number(/@(\d+)$/.exec(holder.remoteName)?.[1] ?? 1) : 0
  let generation =
    1 + Math.max(earlierArchives.length, ofHolder, await countDeletions(repository, change, 'HEAD'))
  if (!remote) return generation
  // Another clone may know of a deletion that was never committed.
  for (; ; generation++) {
    const next = changeBranch(keyFor(name, generation + 1))
    // A remote that is down is the run's to report.
    const answer = await askRemote(repository, remote, [next]).catch(() => undefined)
    if (!answer?.commits.has(next)) return generation
  }
}

async function countDeletions(
  repository: Checkout,
  change: Change,
  range: string,
): Promise<number> {
  const plan = path.relative(repository.folder, planFile(repository.folder, change.folder))
  const log = ['log', '--format=%H', '--no-renames', '--diff-filter=D', range, '--', plan]
  const commits = await gitLine(repository, ['--literal-pathspecs', ...log], { accept: [128] })
  return commits.split('\n').filter(Boolean).length
}
