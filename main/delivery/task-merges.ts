import { listMerges, type MergeCommit } from '../git/history'
import type { TaskState } from '../tasks/state'
import type { DeliveryContext } from './context'

/** Every commit of a task that may have been merged, oldest first. */
export function judgedCommits({ evidence: { rounds }, lastMerge: merged }: TaskState): string[] {
  return [...rounds.map(({ commit }) => commit), ...(merged ? [merged.head] : [])]
}

/** The merges that brought a task into its change, oldest first. One that was reworked has several. */
export async function mergesOf(
  { repository, change }: DeliveryContext,
  task: string,
): Promise<MergeCommit[]> {
  const commits = judgedCommits(change.states.get(task))
  const [first] = commits
  if (!first) return []
  const merges = await listMerges(repository, first, `refs/heads/${change.branch}`)
  return merges.filter(({ merged }) => commits.includes(merged))
}
