import type { Delivery } from '#contract/delivery'
import { request } from '../bridge/client'
import type { ChangeRef } from '../projects/project'

const unsent = new Map<string, Promise<Delivery>>()

/**
 * Each answer costs several Git processes, so the components that ask in one render share a request.
 * One that is on its way is never joined, since it may have been sent before the reason to ask.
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
