import { useEffect, useState } from 'react'
import { onEvent, request } from '../bridge/client'
import { isSpawned, type PlacedTask, type TaskRef } from '../projects/project'
import { useAnswer } from '../ui/use-answer'

async function hasLanded({ project, change }: TaskRef): Promise<boolean> {
  const { state, pullRequest } = await request('delivery.get', { project, change })
  return state === 'landed' || pullRequest?.state === 'merged'
}

/** The names of the spawned agents whose work is in its base. Their tasks' states end at "passed". */
export function useLanded(tasks: PlacedTask[]): string[] {
  const [deliveries, setDeliveries] = useState(0)
  useEffect(
    () => onEvent(({ type }) => type === 'delivery.changed' && setDeliveries((count) => count + 1)),
    [],
  )

  const finished = tasks
    .filter(({ at, task }) => isSpawned(at) && task.state === 'finished')
    .map(({ at }) => at)
  const { answer } = useAnswer(
    async () => {
      // One that cannot be read stays in review, where its own view says why.
      const answers = await Promise.all(finished.map((at) => hasLanded(at).catch(() => false)))
      return finished.filter((_, index) => answers[index]).map(({ change }) => change)
    },
    JSON.stringify([deliveries, finished]),
  )
  return answer ?? []
}
