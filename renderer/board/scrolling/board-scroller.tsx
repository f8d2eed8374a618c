import { useRef, useState, type ComponentProps } from 'react'
import { IsScrollingContext, ScrollerContext } from '../board-context'
import { setLedByKeys } from '../card-focus'

/** Up to this many, every card is drawn, so that a screen reader or the browser's search finds it. */
const MAX_DRAWN_WHOLE = 60
const REST_MS = 120

interface Props extends ComponentProps<'div'> {
  cards: number
}

/** The box in which the columns scroll together. */
export function BoardScroller({ cards, children, onKeyDownCapture, ...props }: Props) {
  const [element, setElement] = useState<HTMLElement | null>(null)
  const [isScrolling, setScrolling] = useState(false)
  const rest = useRef<number>(undefined)
  const isLarge = cards > MAX_DRAWN_WHOLE

  function onScroll() {
    setScrolling(isLarge)
    clearTimeout(rest.current)
    rest.current = setTimeout(() => setScrolling(false), REST_MS)
  }

  return (
    <div
      {...props}
      ref={setElement}
      data-large={isLarge}
      onScroll={onScroll}
      onKeyDownCapture={(event) => {
        setLedByKeys(true)
        onKeyDownCapture?.(event)
      }}
      onWheel={() => setLedByKeys(false)}
      onPointerDownCapture={() => setLedByKeys(false)}
    >
      <div className="board-columns">
        <ScrollerContext value={isLarge ? element : null}>
          <IsScrollingContext value={isScrolling}>
            {(element || !isLarge) && children}
          </IsScrollingContext>
        </ScrollerContext>
      </div>
    </div>
  )
}
