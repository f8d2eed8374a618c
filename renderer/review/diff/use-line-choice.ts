import { useEffect, useEffectEvent, useMemo, useState, type KeyboardEvent } from 'react'
import type { ChangeData, EventMap } from 'react-diff-view'
import { rangeBetween } from './line-ranges'

interface Choice {
  anchor: number
  focus: number
  isDragging: boolean
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 }

/** Choosing lines to comment on: a click, a drag or Shift+click in the margin, or the arrow keys and Enter. */
export function useLineChoice(
  rows: ChangeData[],
  onChoose: (range: ReturnType<typeof rangeBetween>) => void,
) {
  const [choice, setChoice] = useState<Choice>()

  const gutterEvents = useMemo<EventMap>(() => {
    const indexOf = (row: ChangeData | null) => (row ? rows.indexOf(row) : -1)
    return {
      onMouseDown({ change }, event) {
        const focus = indexOf(change)
        if (event.button !== 0 || focus < 0) return
        event.preventDefault()
        const isExtending = event.shiftKey
        setChoice((before) => ({
          anchor: isExtending && before ? before.anchor : focus,
          focus,
          isDragging: true,
        }))
      },
      onMouseOver({ change }) {
        const focus = indexOf(change)
        setChoice((before) => (before?.isDragging && focus >= 0 ? { ...before, focus } : before))
      },
    }
  }, [rows])

  // The button may be let go anywhere.
  const endDrag = useEffectEvent(() => {
    if (!choice?.isDragging) return
    setChoice({ ...choice, isDragging: false })
    onChoose(rangeBetween(rows, choice.anchor, choice.focus))
  })
  useEffect(() => {
    const listener = () => endDrag()
    window.addEventListener('mouseup', listener)
    return () => window.removeEventListener('mouseup', listener)
  }, [])

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return
    const step = STEPS[event.key]
    if (step) {
      const focus = choice ? Math.min(Math.max(choice.focus + step, 0), rows.length - 1) : 0
      setChoice({
        anchor: event.shiftKey && choice ? choice.anchor : focus,
        focus,
        isDragging: false,
      })
    } else if (event.key === 'Enter' && choice) {
      onChoose(rangeBetween(rows, choice.anchor, choice.focus))
    } else return
    event.preventDefault()
  }

  return {
    range: choice && rangeBetween(rows, choice.anchor, choice.focus),
    /** The row that the keys or the pointer last reached. */
    cursor: choice && rows[choice.focus],
    gutterEvents,
    onKeyDown,
    clear: () => setChoice(undefined),
  }
}
