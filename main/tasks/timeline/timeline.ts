import type { Span, Timeline, Totals } from '#contract/timeline'
import type { Config } from '../../specs/config'
import { criticalPathAsRun, type RanTask } from './critical-path'
import { extended, lengthOf, withSpan } from './spans'

/** A shorter gap is only the step from one task to the next. */
const SHORTEST_BREAK_MS = 5000

export interface TaskFacts extends RanTask {
  name: string
  costUsd: number
  isUnderWay: boolean
  /** Set while it is in the queue, which its record shows only once it has started. */
  queuedSince: number | undefined
}

export function deriveTimeline(
  facts: TaskFacts[],
  mode: Config['schedule'],
  now: number,
): Timeline {
  const tasks = facts.map((task) => ({ ...task, spans: spansUpTo(now, task) }))
  const spans = tasks.flatMap((task) => task.spans).sort((a, b) => a.start - b.start)
  const { offsets, breaks, elapsedMs } = layOut(spans)

  return {
    start: spans[0]?.start ?? null,
    elapsedMs,
    breaks,
    criticalPath: criticalPathAsRun(tasks, mode),
    totals: totalsOf(spans),
    costUsd: tasks.reduce((sum, { costUsd }) => sum + costUsd, 0),
    tasks: tasks.map(({ id, name, wave, spans, costUsd, isUnderWay, queuedSince }) => ({
      id,
      name,
      wave,
      spans: spans.map((span) => ({ ...span, offsetMs: offsets.get(span) ?? 0 })),
      isLive: isUnderWay || queuedSince !== undefined,
      totals: totalsOf(spans),
      costUsd,
    })),
  }
}

function spansUpTo(now: number, { spans, isUnderWay, queuedSince }: TaskFacts): Span[] {
  if (isUnderWay) return extended(spans, now)
  if (queuedSince === undefined) return spans
  return withSpan(spans, { phase: 'queued', start: queuedSince, end: now })
}

/** Puts spans, earliest first, on an axis that starts at zero and skips the breaks. */
function layOut(spans: Span[]) {
  const offsets = new Map<Span, number>()
  const breaks: Timeline['breaks'] = []
  let zero = spans[0]?.start ?? 0
  let reached = zero
  for (const span of spans) {
    const gap = span.start - reached
    if (gap >= SHORTEST_BREAK_MS) {
      breaks.push({ offsetMs: reached - zero, durationMs: gap })
      zero += gap
    }
    offsets.set(span, span.start - zero)
    reached = Math.max(reached, span.end)
  }
  return { offsets, breaks, elapsedMs: reached - zero }
}

function totalsOf(spans: Span[]): Totals {
  const totals = { queued: 0, working: 0, waiting: 0, gate: 0, merge: 0 }
  for (const span of spans) totals[span.phase] += lengthOf(span)
  return totals
}
