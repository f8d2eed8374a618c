import type { Timeline } from '#contract/timeline'
import { deriveTimeline } from '../tasks/timeline/timeline'
import type { ViewSources } from './task-view'

export function timelineView({ config, change, run }: ViewSources): Timeline {
  const tasks = change.tasks.map(({ id, name, effectiveWave, dependencies }) => {
    const { spans, usage } = change.states.get(id)
    return {
      id,
      name,
      wave: effectiveWave,
      dependencies,
      spans,
      costUsd: usage.agent.costUsd + usage.supervisor.costUsd,
      isUnderWay: run?.attempts.get(id)?.hasOpenSpan ?? false,
      queuedSince: run?.queuedSince.get(id),
    }
  })
  return deriveTimeline(tasks, config.schedule, Date.now())
}
