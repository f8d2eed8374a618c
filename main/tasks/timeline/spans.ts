import type { Reason, ReasonCode } from '#contract/reason'
import type { Phase, Span } from '#contract/timeline'
import type { AgentStatus } from '../../agents/status'

export const MAX_SPANS = 200

/** A task that waits for one of these is not queued yet: its turn has not come. */
const PLAN_WAITS: ReasonCode[] = ['waits_for_task', 'blocked_by_failure', 'waits_for_wave']

export function isQueuedFor({ code }: Reason): boolean {
  return !PLAN_WAITS.includes(code)
}

/** Undefined once the task has ended. `before` are its spans so far. */
export function phaseOf({ state, reason }: AgentStatus, before: Span[]): Phase | undefined {
  switch (state) {
    case 'starting':
    case 'running':
      return 'working'
    case 'waiting_input':
      return 'waiting'
    case 'paused':
      return reason.code === 'rate_limited' ? 'queued' : 'waiting'
    case 'reviewing': {
      if (reason.code === 'merging') return 'merge'
      // The merge train runs checks too, on the merged tree. Each new gate starts by scoring.
      const last = before.findLast(({ phase }) => phase !== 'waiting' && phase !== 'queued')
      return last?.phase === 'merge' && reason.code !== 'scoring' ? 'merge' : 'gate'
    }
    default:
      return undefined
  }
}

/** The last span, drawn out to `now`. A clock that was set back shortens nothing. */
export function extended(spans: Span[], now: number): Span[] {
  const last = spans.at(-1)
  return last ? spans.with(-1, { ...last, end: Math.max(last.end, now) }) : spans
}

export function withSpan(spans: Span[], { phase, start, end }: Span): Span[] {
  const from = Math.max(start, spans.at(-1)?.end ?? start)
  const all = [...spans, { phase, start: from, end: Math.max(from, end) }]
  return all.length > MAX_SPANS ? withoutShortest(all) : all
}

/** The shortest ended span joins the one before it, so that the bar keeps its length. */
function withoutShortest(spans: Span[]): Span[] {
  const joints = spans.slice(0, -1).flatMap((span, index) => {
    const before = spans[index - 1]
    return before?.end === span.start ? [{ index, before, span }] : []
  })
  const [shortest] = joints.sort((a, b) => lengthOf(a.span) - lengthOf(b.span))
  if (!shortest) return spans.slice(1)
  const { index, before, span } = shortest
  return spans.toSpliced(index - 1, 2, { ...before, end: span.end })
}

export function lengthOf({ start, end }: Span): number {
  return end - start
}
