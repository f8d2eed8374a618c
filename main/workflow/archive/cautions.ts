import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { TaskView } from '#contract/task'
import type { Trace } from '#contract/workflow'
import type { Checkout } from '../../git/core'
import { readBranch } from '../../git/refs'
import { holdsOwnWork } from '../../merge/delivered'
import { explained, type Explanation } from '../../system/problem'
import { oneLine } from '../../system/text'
import type { Change } from '../../tasks/change/change'

const MAX_NAMED = 20

/** Warnings that the change may not be finished or landed. None of them prevents archiving. */
export async function cautionsFor(
  repository: Checkout,
  group: Change,
  tasks: TaskView[],
  traces: Trace[],
): Promise<Problem[]> {
  const { name: change, branch, hasStarted } = group
  const flagged = traces.filter(({ gap }) => gap !== null)
  const cautions = flagged.slice(0, MAX_NAMED).flatMap(({ name, gap }): Explanation | [] => {
    if (gap === 'no_task')
      return {
        message: msg('requirement.noTask', { name }),
        remedy: msg('archive.nameRequirement'),
      }
    return gap === 'no_evidence' ? explained('requirement.noEvidence', { name }) : []
  })
  if (flagged.length > MAX_NAMED)
    cautions.push(explained('archive.moreGaps', { number: flagged.length - MAX_NAMED }))
  const listed = (some: TaskView[]) =>
    msg('text.withAside', {
      text: msg('unit.tasks', { count: some.length }),
      aside: oneLine(some.map(({ id }) => id).join(', '), 200),
    })
  const stale = tasks.filter(({ staleSince }) => staleSince !== null)
  const open = tasks.filter(({ status }) => status !== 'completed')
  if (stale.length > 0) cautions.push(explained('archive.staleTasks', { tasks: listed(stale) }))
  if (open.length > 0) cautions.push(explained('archive.onlyTicked', { tasks: listed(open) }))

  if (hasStarted && !(await hasLanded(repository, group)))
    cautions.unshift(explained('archive.notLanded', { branch, change }))
  return cautions.map((caution) => ({ code: 'refused', ...caution }))
}

/** True after a squash too. */
export async function hasLanded(repository: Checkout, change: Change): Promise<boolean> {
  const branch = await readBranch(repository, change.branch)
  return !branch || holdsOwnWork(repository, change, 'HEAD', branch.commit)
}
