import { useVirtualizer } from '@tanstack/react-virtual'
import { use, useCallback, useEffect, useMemo, useState } from 'react'
import { IsScrollingContext, ScrollerContext } from '../board-context'
import { USUAL_CARD_PITCH } from './card-boxes'
import { keepCardInView } from '../card-focus'

const CARD_GAP = 10
/** From the top of the board to its first card. */
const LIST_TOP = 46

export interface Row<Item> {
  id: string
  item: Item
  /** For the card's element: its place in the list, and room for the undrawn cards above it. */
  placement: {
    'data-index': number
    style?: { marginTop: number }
    ref?: (element: HTMLElement | null) => void
  }
}

function useColumnVirtualizer(ids: string[]) {
  const scroller = use(ScrollerContext)
  // eslint-disable-next-line react-hooks/incompatible-library -- Its results are not memoised.
  const virtualizer = useVirtualizer({
    enabled: scroller !== null,
    count: ids.length,
    getItemKey: useCallback((index: number) => ids[index] ?? index, [ids]),
    overscan: 1,
    gap: CARD_GAP,
    scrollMargin: LIST_TOP,
    estimateSize: () => USUAL_CARD_PITCH - CARD_GAP,
    useFlushSync: false,
    getScrollElement: () => scroller,
    initialOffset: () => scroller?.scrollTop ?? 0,
    // All columns share one scroller, so no single column may scroll it.
    scrollToFn: () => undefined,
  })
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = () => false
  return scroller ? virtualizer : undefined
}

/**
 * Chooses which cards of a column to render. A small board renders all. On a large one, `rows` are
 * the cards that were visible when scrolling last stopped, plus those that the keyboard can reach:
 * the first, the last, and `current` with its neighbours. Updating the rows takes several frames,
 * so cards that scroll into view are rendered as `previews` until then.
 */
export function useVirtualRows<Item>(items: Item[], idOf: (item: Item) => string, current: number) {
  const ids = useMemo(() => items.map(idOf), [items, idOf])
  const virtualizer = useColumnVirtualizer(ids)
  const inView = virtualizer?.getVirtualItems() ?? []
  const rested = useLastAtRest(inView.map(({ index }) => index))

  const reachable = current < 0 ? [] : [current - 1, current, current + 1]
  const drawn = new Set([0, ...rested, ...reachable, items.length - 1])
  const slots = virtualizer?.measurementsCache.filter(({ index }) => drawn.has(index))
  const margins = useStable(
    slots?.map(({ index, start }, place) => {
      const above = slots[place - 1]
      return { index, marginTop: above ? start - above.end - CARD_GAP : 0 }
    }),
  )

  const height = virtualizer?.getTotalSize()
  useEffect(() => {
    if (margins && current >= 0) keepCardInView()
  }, [margins, height, current])

  const ref = virtualizer?.measureElement
  const rows = useMemo((): Row<Item>[] => {
    const row = (index: number, extra = {}) => {
      const item = items[index] as Item
      return { id: idOf(item), item, placement: { 'data-index': index, ...extra } }
    }
    if (!margins) return items.map((_, index) => row(index))
    return margins.map(({ index, marginTop }) => row(index, { style: { marginTop }, ref }))
  }, [items, idOf, margins, ref])

  const hasRows = !virtualizer || items.length === 0 || rested.length > 0 || current >= 0
  const previews = inView
    .filter(({ index }) => !hasRows || !drawn.has(index))
    .map(({ key, index, start, size }) => ({
      id: String(key),
      item: items[index] as Item,
      top: start,
      height: size,
    }))
  return { rows: hasRows ? rows : undefined, previews }
}

/** The value from the last time that the board was not scrolling. */
function useLastAtRest(indexes: number[]): number[] {
  const isScrolling = use(IsScrollingContext)
  const [rested, setRested] = useState<number[]>([])
  if (!isScrolling && indexes.join() !== rested.join()) setRested(indexes)
  return rested
}

/** Keeps its identity for as long as it stays equal. */
function useStable<Value>(value: Value): Value {
  const [kept, keep] = useState(value)
  if (JSON.stringify(kept) === JSON.stringify(value)) return kept
  keep(value)
  return value
}
