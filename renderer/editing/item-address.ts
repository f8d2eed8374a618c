import type { ItemAddress } from '#contract/plan-edit'
import type { ItemView } from '#contract/task'
import { wholeText } from '../scoring/item-label'
import { keyOf } from '../ui/forms/unsaved-input-store'

export interface AddressedItem {
  item: ItemView
  address: ItemAddress
  key: string
}

/** Each item with the name by which an edit finds it, wherever it has moved by then. */
export function withAddresses(checklist: ItemView[]): AddressedItem[] {
  const counts = new Map<string, number>()
  const numbered = checklist.map((item) => {
    const was = wholeText(item)
    const nth = counts.get(was) ?? 0
    counts.set(was, nth + 1)
    return { item, was, nth }
  })
  return numbered.map(({ item, was, nth }) => {
    const of = counts.get(was) ?? 1
    const address = { was, twin: of > 1 ? { nth, of } : undefined }
    return { item, address, key: addressKey(address) }
  })
}

export function addressKey({ was, twin }: ItemAddress): string {
  return keyOf(was, twin?.nth ?? 0, twin?.of ?? 1)
}
