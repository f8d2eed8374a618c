import type { Span } from '#contract/timeline'
import type { Config } from '../specs/config'

export interface RanTask {
  id: string
  wave: number
  dependencies: string[]
  spans: Span[]
}

/** One unbroken stretch of a task's spans. It `began` when it left the queue. */
interface Stint {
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
  const latestFirst = tasks.flatMap(stintsOf).sort((a, b) => b.end - a.end)
  const chain: Stint[] = []
  for (const stint of latestFirst) {
    const later = chain.at(-1)
    if (!later || heldBack(stint, later, mode)) chain.push(stint)
  }
  return [...new Set(chain.reverse().map(({ task }) => task.id))]
}

function heldBack({ task, end }: Stint, later: Stint, mode: Config['schedule']): boolean {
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

function stintsOf(task: RanTask): Stint[] {
  const stints: Stint[] = []
  for (const { phase, start, end } of task.spans) {
    const began = phase === 'queued' ? Infinity : start
    const last = stints.at(-1)
    if (last?.end === start) Object.assign(last, { began: Math.min(last.began, began), end })
    else stints.push({ task, start, began, end })
  }
  return stints.filter(({ began }) => began !== Infinity)
}
