import { readHead } from '../commit'
import { git, gitLines, type Checkout } from '../core'
import { moveBranch, readBranch } from '../refs'
import { scratchCommit, stageAll, workingTree } from '../trees'

/** The entries of a reflog that make a commit, as opposed to going to one. */
const MAKES_COMMIT =
  /^(commit|cherry-pick|revert|am|rebase.*\((pick|reword|edit|squash|fixup|continue)\))|: Merge made/

/**
 * Puts a worktree whose HEAD has left its branch back on it, with the work that was done meanwhile. The
 * branch that it was on is moved back to where the worktree found it. A conflict is left in the files.
 */
export async function returnToBranch(
  checkout: Checkout,
  { branch, from, without }: { branch: string; from: string | undefined; without: string[] },
): Promise<void> {
  const head = await readHead(checkout)
  const tip = (await readBranch(checkout, branch))?.commit
  const origin = await originOf(checkout, head.id, tip)

  if (!tip || origin === tip) {
    await moveBranch(checkout, branch, { from: tip, to: head.id })
    await git(checkout, ['symbolic-ref', 'HEAD', `refs/heads/${branch}`])
  } else {
    const work = await scratchCommit(checkout, await workingTree(checkout, without), origin)
    // Staging everything is what makes the reset remove the other branch's files.
    await stageAll(checkout, { without, like: 'HEAD' })
    await git(checkout, ['symbolic-ref', 'HEAD', `refs/heads/${branch}`])
    await git(checkout, ['reset', '--quiet', '--hard'])
    await git(checkout, ['cherry-pick', '--no-commit', work.id], { accept: [1] })
  }
  if (from && origin !== head.id) await moveBranch(checkout, from, { from: head.id, to: origin })
}

/** The newest commit under `head` that was not made in this worktree, or that is on its own branch. */
async function originOf(
  checkout: Checkout,
  head: string,
  tip: string | undefined,
): Promise<string> {
  const entries = await gitLines(checkout, [
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--format=%H %gs',
    'HEAD',
    '--',
  ])
  const own = new Set(
    entries
      .filter((entry) => MAKES_COMMIT.test(entry.slice(head.length + 1)))
      .map((entry) => entry.slice(0, head.length)),
  )
  const line = await gitLines(checkout, [
    'rev-list',
    '--first-parent',
    `--max-count=${own.size + 1}`,
    head,
    '--',
  ])
  return line.find((commit) => commit === tip || !own.has(commit)) ?? head
}
