import type { LoggedCommit } from '../../git/commit-log'
import { gitLines, type Checkout } from '../../git/core'
import { resolvedAs } from '../../git/graft'
import { treeOf } from '../../git/history'
import { applyChange } from '../../git/merge'
import type { OwnWork } from '../../merge/own-work'
import type { DeliveryContext } from '../context'

/** What becomes one commit of the delivered history. */
export interface Step {
  /** Undefined for a commit that someone made on the branch by hand. */
  task: string | undefined
  /** The branch's commits that it stands for, oldest first. */
  commits: LoggedCommit[]
  tree: string
}

/** Divides the work into a step for each task. The last has the tree `result`, and none is empty. */
export async function stepsOf(
  context: DeliveryContext,
  work: OwnWork,
  result: string,
): Promise<Step[]> {
  const { repository } = context
  const start = await treeOf(repository, work.target)
  const parts = await divide(context, work)
  const steps: Step[] = []
  for (const [index, { tip, ...part }] of parts.entries()) {
    // A conflict with the target was resolved later, by an update, so the file is taken from the result.
    const tree =
      index === parts.length - 1
        ? result
        : await resolvedAs(repository, await work.merge(tip), result)
    if (tree === (steps.at(-1)?.tree ?? start)) continue
    const step = { ...part, tree }
    if (!(await foldIntoEarlier(repository, steps, step))) steps.push(step)
  }
  return steps.filter(({ tree }, index) => tree !== (steps[index - 1]?.tree ?? start))
}

/** Follows the branch's first parents, and gives each commit to the first of them that has it. */
async function divide({ repository, change }: DeliveryContext, work: OwnWork) {
  const { head, target } = work
  const own = await work.commits()
  const owner = change.branchOwner
  const start = owner && change.placeOf(owner.id)
  // An agent's work is one step. What a branch of the user's held before it stays as it was made.
  const upTo = !start ? head : start.ownsBranch ? undefined : start.base
  const chain = new Set(
    upTo
      ? await gitLines(repository, ['rev-list', '--first-parent', upTo, `^${target}`, '--'])
      : [],
  )
  const left = new Map(own.map((commit, index) => [commit.id, { commit, index }]))
  const parts = own
    .filter(({ id }) => chain.has(id))
    .map(({ id, message }) => {
      const found = []
      for (let pending = [id], next; (next = pending.pop());) {
        const entry = left.get(next)
        if (!entry) continue
        left.delete(next)
        found.push(entry)
        pending.push(...entry.commit.parents)
      }
      const commits = found.sort((a, b) => a.index - b.index).map(({ commit }) => commit)
      return { tip: id, task: /^Wavedeck-Task: (.+)$/m.exec(message)?.[1], commits }
    })
  if (parts.at(-1)?.tip === head) return parts
  return [
    ...parts,
    { tip: head, task: owner?.id, commits: [...left.values()].map(({ commit }) => commit) },
  ]
}

/** Moves a task's rework into its first commit. False if it builds on what other tasks did in between. */
async function foldIntoEarlier(repository: Checkout, steps: Step[], step: Step): Promise<boolean> {
  const index = step.task ? steps.findLastIndex(({ task }) => task === step.task) : -1
  const [earlier, last] = [steps[index], steps.at(-1)]
  if (!earlier || !last) return false
  const trees: string[] = []
  for (const { tree: onto } of steps.slice(index, -1)) {
    const { tree, conflicts } = await applyChange(repository, {
      from: last.tree,
      to: step.tree,
      onto,
    })
    if (conflicts.length > 0) return false
    trees.push(tree)
  }
  for (const [offset, each] of steps.slice(index).entries()) each.tree = trees[offset] ?? step.tree
  earlier.commits.push(...step.commits)
  return true
}
