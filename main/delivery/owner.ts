import { msg } from '#contract/message'
import { lastChangeTo } from '../git/history'
import { refusal } from '../system/problem'
import type { JobGroup } from '../tasks/job'
import type { DeliveryContext } from './context'
import { judgedCommits } from './task-merges'

interface Place {
  path: string
  /** In the file as the branch now has it. */
  line?: number
}

/** The task whose agent should hear of a place: the one that wrote the line, else the file, else the last one merged. */
export async function ownerOf(context: DeliveryContext, place?: Place): Promise<string> {
  const { repository, change } = context
  if (change.branchOwner) return change.branchOwner.id
  const ids = change.tasks.map(({ id }) => id)

  for (const guess of place ? [place, { path: place.path }] : []) {
    const merge = await lastChangeTo(repository, `refs/heads/${change.branch}`, guess)
    const owner =
      merge && ids.find((id) => judgedCommits(change.states.get(id)).includes(merge.merged))
    if (owner) return owner
  }
  const judgedAt = (id: string) => change.states.get(id).evidence.rounds.at(-1)?.at ?? ''
  const worked = ids.filter((id) => judgedCommits(change.states.get(id)).length > 0)
  // A task that was never merged has no code on the branch.
  const merged = worked.filter((id) => change.states.get(id).lastMerge)
  const last = (merged.length > 0 ? merged : worked)
    .sort((a, b) => judgedAt(a).localeCompare(judgedAt(b)))
    .at(-1)
  if (last) return last
  throw refusal(msg('delivery.noAgent', { change: change.name }))
}

/** Things for agents, by the task that each is for. A task comes after those that it builds on, so that it waits for their fixes. */
export function byTask<T extends { task: string }>(change: JobGroup, items: T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  const waveOf = ({ task }: T) => change.find(task)?.effectiveWave ?? 0
  for (const item of items.toSorted((a, b) => waveOf(a) - waveOf(b)))
    groups.set(item.task, [...(groups.get(item.task) ?? []), item])
  return groups
}
