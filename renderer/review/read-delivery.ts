import type { Delivery } from '#contract/delivery'
import { request } from '../bridge/client'
import type { ChangeRef } from '../projects/project'

const unsent = new Map<string, Promise<Delivery>>()

/**
 * Each answer costs several Git processes, so components that ask in the same render share a
 * request. A request that is already in flight is not reused, since it may predate the change that
 * prompted this one.
 */
export function readDelivery({ project, change }: ChangeRef): Promise<Delivery> {
  const key = JSON.stringify([project, change])
  const answer =
    unsent.get(key) ??
    Promise.resolve().then(() => {
      unsent.delete(key)
      return request('delivery.get', { project, change })
    })
  unsent.set(key, answer)
  return answer
}
