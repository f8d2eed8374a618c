import type { ChangeRef } from '../projects/project'

export function DeliveryBadge(_props: { at: ChangeRef }) {
  return null
}
