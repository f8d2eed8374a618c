import type { Span } from '#contract/timeline'
import type { Config } from '../../specs/config'

export interface RanTask {
  id: string
  wave: number
  dependencies: string[]
  spans: Span[]
}

/** One unbroken stretch of a task's spans. It `began` when it left the queue. */
interface Interval {
  task: RanTask
  start: number
  began: number
  end: number
}

/**
 * The chain that decided when the run ended: the task that ended last, the one whose end let it
 * begin, and so on back. Unlike the plan's, it knows of waves, full slots and second tries.
 */
export function criticalPathAsRun(tasks: RanTask[], mode: Config['schedule']): string[] {
  const latestFirst = tasks.flatMap(intervalsOf).sort((a, b) => b.end - a.end)
  const chain: Interval[] = []
  for (const interval of latestFirst) {
    const later = chain.at(-1)
    if (!later || heldBack(interval, later, mode)) chain.push(interval)
  }
  return [...new Set(chain.reverse().map(({ task }) => task.id))]
}

function heldBack({ task, end }: Interval, later: Interval, mode: Config['schedule']): boolean {
  if (end > later.began) return false
  const freedItsSlot = end > later.start
  const isEarlierWave = task.wave < later.task.wave && (mode === 'waves' || task.wave === 0)
  return (
    freedItsSlot ||
    isEarlierWave ||
    task === later.task ||
    later.task.dependencies.includes(task.id)
  )
}

function intervalsOf(task: RanTask): Interval[] {
  const intervals: Interval[] = []
  for (const { phase, start, end } of task.spans) {
    const began = phase === 'queued' ? Infinity : start
    const last = intervals.at(-1)
    if (last?.end === start) Object.assign(last, { began: Math.min(last.began, began), end })
    else intervals.push({ task, start, began, end })
  }
  return intervals.filter(({ began }) => began !== Infinity)
}
