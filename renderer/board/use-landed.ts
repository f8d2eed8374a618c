import { isSpawned, type PlacedTask, type TaskRef } from '../projects/project'
import { readDelivery } from '../review/read-delivery'
import { useRefreshKey } from '../review/use-refresh-key'
import { useQuery } from '../ui/use-query'

async function hasLanded(at: TaskRef): Promise<boolean> {
  const { state, pullRequest } = await readDelivery(at)
  return state === 'landed' || pullRequest?.state === 'merged'
}

/** The names of the spawned agents whose work is in its base. Their tasks' states end at "passed". */
export function useLanded(tasks: PlacedTask[]): string[] {
  const announced = useRefreshKey('delivery.changed')
  const finished = tasks
    .filter(({ at, task }) => isSpawned(at) && task.state === 'finished')
    .map(({ at }) => at)
  const { answer } = useQuery(
    async () => {
      // One that cannot be read stays in review, where its own view says why.
      const answers = await Promise.all(finished.map((at) => hasLanded(at).catch(() => false)))
      return finished.filter((_, index) => answers[index]).map(({ change }) => change)
    },
    JSON.stringify([announced, finished]),
  )
  return answer ?? []
}
