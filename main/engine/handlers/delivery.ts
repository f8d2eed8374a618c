import type { deliveryRequests } from '#contract/delivery-requests'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

export function deliveryHandlers(
  _project: Project,
): Handlers<keyof typeof deliveryRequests, Client> {
  return {}
}
