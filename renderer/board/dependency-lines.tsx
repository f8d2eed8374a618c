import { use, useEffect, useRef, useState } from 'react'
import type { TaskView } from '#contract/task'
import { dependentsOf } from '../tasks/task-rules'
import { IsScrollingContext } from './board-context'
import { boxOfCard } from './scrolling/card-boxes'
import { findCard } from './card-focus'
import { route, type Box } from './route'

/** How far above the first row of cards a line crosses a wave. */
const LANE_CLEARANCE = 11

function measure(canvas: SVGElement, task: TaskView, tasks: TaskView[]): string[] {
  const origin = canvas.getBoundingClientRect()
  function boxOf(id: string): Box | undefined {
    const box = boxOfCard(id)
    if (!box) return undefined
    const [left, right] = [box.left - origin.left, box.right - origin.left]
    return { left, right, top: box.top - origin.top }
  }

  const own = boxOf(task.id)
  const edges = [
    ...task.dependencies.map((id) => ({ from: boxOf(id), to: own })),
    ...dependentsOf(task, tasks).map(({ id }) => ({ from: own, to: boxOf(id) })),
  ]
  const firstRow = (findCard()?.getBoundingClientRect().top ?? 0) - origin.top
  return edges.flatMap(({ from, to }) =>
    from && to ? route(from, to, firstRow - LANE_CLEARANCE) : [],
  )
}

/** Arrows into the selected card from what it needs, and out of it to what needs it. */
export function DependencyLines({ task, tasks }: { task: TaskView; tasks: TaskView[] }) {
  const canvasRef = useRef<SVGSVGElement>(null)
  const [paths, setPaths] = useState<string[]>([])
  const isScrolling = use(IsScrollingContext)

  useEffect(() => {
    const canvas = canvasRef.current
    if (!canvas?.parentElement || isScrolling) return
    const board = canvas.parentElement
    // A ResizeObserver also fires once when it starts, which is after the cards have been laid out.
    const sizes = new ResizeObserver(() => setPaths(measure(canvas, task, tasks)))
    sizes.observe(board)
    // On a large board, a line ends at a guess until its card is drawn.
    const cards = new MutationObserver((changes) => {
      if (changes.every(({ target }) => canvas.contains(target))) return
      sizes.unobserve(board)
      sizes.observe(board)
    })
    cards.observe(board, { childList: true, subtree: true })
    return () => {
      sizes.disconnect()
      cards.disconnect()
    }
  }, [task, tasks, isScrolling])

  return (
    <svg ref={canvasRef} className="dependency-lines" aria-hidden>
      <marker id="arrowhead" markerWidth={5} markerHeight={5} refX={4} refY={2.5} orient="auto">
        <polygon points="0,0 4.5,2.5 0,5" />
      </marker>
      {paths.map((path, index) => (
        <path key={index} d={path} markerEnd="url(#arrowhead)" />
      ))}
    </svg>
  )
}
