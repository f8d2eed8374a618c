import type { Problem } from '#contract/problem'
import type { TaskView } from '#contract/task'
import type { Trace } from '#contract/workflow'
import { changeBranch } from '../../apply/branches'
import { readHead } from '../../git/commit'
import type { Checkout } from '../../git/core'
import { mergeTrees } from '../../git/merge'
import { isAncestor, readBranch } from '../../git/refs'
import { counted, oneLine } from '../../system/text'

const MAX_NAMED = 20

const caution = (message: string, remedy: string): Problem => ({ code: 'refused', message, remedy })

/** Reasons to think twice before the specs say that this is built. None of them stops an archive. */
export async function cautionsFor(
  repository: Checkout,
  change: string,
  tasks: TaskView[],
  traces: Trace[],
): Promise<Problem[]> {
  const flagged = traces.filter(({ gap }) => gap !== null)
  const cautions = flagged.slice(0, MAX_NAMED).flatMap(({ name, gap }) => {
    if (gap === 'no_task')
      return caution(
        `No task serves the requirement "${name}".`,
        'Name it in a "**Requirements**:" line of a task.',
      )
    if (gap === 'no_evidence')
      return caution(
        `Nothing proves the requirement "${name}".`,
        'No check ran on a task that serves it, and none was reviewed.',
      )
    return []
  })
  if (flagged.length > MAX_NAMED) {
    cautions.push(
      caution(
        `${flagged.length - MAX_NAMED} more requirements have no task or no evidence.`,
        'The window lists them all.',
      ),
    )
  }
  const listed = (some: TaskView[]) =>
    `${counted(some.length, 'task')} (${oneLine(some.map(({ id }) => id).join(', '), 200)})`
  const stale = tasks.filter(({ staleSince }) => staleSince !== null)
  const open = tasks.filter(({ status }) => status !== 'completed')
  if (stale.length > 0)
    cautions.push(
      caution(
        `${listed(stale)} built on work that was sent back since.`,
        'Rework or confirm each.',
      ),
    )
  if (open.length > 0)
    cautions.push(
      caution(
        `${listed(open)} passed on ticks alone, without being completed.`,
        'Run the change, unless the work was done by hand.',
      ),
    )

  const branch = changeBranch(change)
  if (!(await hasLanded(repository, branch))) {
    cautions.unshift(
      caution(
        `${branch} has not landed, so the specs would describe code that your branch lacks.`,
        `Land it with \`wavedeck land ${change}\`.`,
      ),
    )
  }
  return cautions
}

/** True after a squash too, when merging the branch would change nothing. */
async function hasLanded(repository: Checkout, name: string): Promise<boolean> {
  const branch = await readBranch(repository, name)
  if (!branch || (await isAncestor(repository, branch.commit, 'HEAD'))) return true
  const head = await readHead(repository)
  const merged = await mergeTrees(repository, head.id, branch.commit).catch(() => undefined)
  return merged?.conflicts.length === 0 && merged.tree === head.tree
}
