import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { TaskView } from '#contract/task'
import type { Trace } from '#contract/workflow'
import type { Checkout } from '../../git/core'
import { holdsWork } from '../../git/merge'
import { readBranch } from '../../git/refs'
import { oneLine } from '../../system/text'
import type { Change } from '../../tasks/change'

const MAX_NAMED = 20

const caution = (message: Message, remedy: Message): Problem => ({
  code: 'refused',
  message,
  remedy,
})

/** Warnings that the change may not be finished or landed. None of them prevents archiving. */
export async function cautionsFor(
  repository: Checkout,
  { name: change, branch, hasStarted }: Change,
  tasks: TaskView[],
  traces: Trace[],
): Promise<Problem[]> {
  const flagged = traces.filter(({ gap }) => gap !== null)
  const cautions = flagged.slice(0, MAX_NAMED).flatMap(({ name, gap }) => {
    if (gap === 'no_task')
      return caution(msg('requirement.noTask', { name }), msg('archive.nameRequirement'))
    if (gap === 'no_evidence')
      return caution(msg('requirement.noEvidence', { name }), msg('requirement.noEvidence.remedy'))
    return []
  })
  if (flagged.length > MAX_NAMED) {
    cautions.push(
      caution(
        msg('archive.moreGaps', { number: flagged.length - MAX_NAMED }),
        msg('archive.moreGaps.remedy'),
      ),
    )
  }
  const listed = (some: TaskView[]) =>
    msg('text.withAside', {
      text: msg('unit.tasks', { count: some.length }),
      aside: oneLine(some.map(({ id }) => id).join(', '), 200),
    })
  const stale = tasks.filter(({ staleSince }) => staleSince !== null)
  const open = tasks.filter(({ status }) => status !== 'completed')
  if (stale.length > 0)
    cautions.push(
      caution(
        msg('archive.staleTasks', { tasks: listed(stale) }),
        msg('archive.staleTasks.remedy'),
      ),
    )
  if (open.length > 0)
    cautions.push(
      caution(msg('archive.onlyTicked', { tasks: listed(open) }), msg('archive.onlyTicked.remedy')),
    )

  if (hasStarted && !(await hasLanded(repository, branch))) {
    cautions.unshift(
      caution(msg('archive.notLanded', { branch }), msg('archive.notLanded.remedy', { change })),
    )
  }
  return cautions
}

/** True after a squash too. */
export async function hasLanded(repository: Checkout, name: string): Promise<boolean> {
  const branch = await readBranch(repository, name)
  return !branch || holdsWork(repository, 'HEAD', branch.commit)
}
