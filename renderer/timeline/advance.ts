import type { Timeline, TimelineTask, Totals } from '#contract/timeline'

/** The timeline as it will be after `ms`, if no task moves on to another phase. */
export function advanceTimeline(timeline: Timeline, ms: number): Timeline {
  const totals = { ...timeline.totals }
  const tasks = timeline.tasks.map((task): TimelineTask => {
    const last = task.spans.at(-1)
    if (!task.isLive || !last) return task
    totals[last.phase] += ms
    return {
      ...task,
      spans: task.spans.with(-1, { ...last, end: last.end + ms }),
      totals: { ...task.totals, [last.phase]: task.totals[last.phase] + ms },
    }
  })
  return isLive(timeline)
    ? { ...timeline, tasks, totals, elapsedMs: timeline.elapsedMs + ms }
    : timeline
}

export function isLive({ tasks }: Timeline): boolean {
  return tasks.some((task) => task.isLive)
}

/** The time in every phase except the queue. */
export function timeAtWork({ working, waiting, gate, merge }: Totals): number {
  return working + waiting + gate + merge
}
