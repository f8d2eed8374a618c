import { Route } from 'lucide-react'
import { createContext, use } from 'react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { phaseSchema, type TimelineTask } from '#contract/timeline'
import { formatCost, formatReason } from '../locales/format'
import { TaskIcon } from '../tasks/state-icon'
import { axisFor, percentOf, type Axis } from './axis'
import { formatSpan } from './format-span'
import { timeAtWork } from './advance'

interface Chart {
  axis: Axis
  bars: ReadonlyMap<string, TimelineTask>
  tasks: ReadonlyMap<string, TaskView>
  critical: ReadonlySet<string>
}

/** Rows read this and not props, so that a tick of the clock draws only those on the screen. */
export const ChartContext = createContext<Chart>({
  axis: axisFor(0),
  bars: new Map(),
  tasks: new Map(),
  critical: new Set(),
})

export function TimelineRow({ id }: { id: string }) {
  const { t } = useTranslation()
  const { axis, bars, tasks, critical } = use(ChartContext)
  const bar = bars.get(id)
  const task = tasks.get(id)
  if (!bar || !task) return null
  const hasRun = bar.spans.length > 0

  return (
    <>
      <span className="timeline-task" title={task.name}>
        <TaskIcon task={task} />
        <code className="truncate">{id}</code>
        {critical.has(id) && <Route role="img" aria-label={t('timeline.onCriticalPath')} />}
      </span>
      {hasRun ? (
        <Bar bar={bar} axis={axis} />
      ) : (
        <span className="timeline-idle truncate">{formatReason(task.reason)}</span>
      )}
      <span className="row-end">{hasRun && formatSpan(timeAtWork(bar.totals))}</span>
      <span className="row-end">{bar.costUsd > 0 && formatCost(bar.costUsd)}</span>
    </>
  )
}

function Bar({ bar: { spans, totals }, axis }: { bar: TimelineTask; axis: Axis }) {
  const { t } = useTranslation()
  const summary = phaseSchema.options
    .filter((phase) => totals[phase] > 0)
    .map((phase) => `${t(`timeline.phases.${phase}`)} ${formatSpan(totals[phase])}`)

  return (
    <span className="timeline-bar" role="img" aria-label={summary.join(', ') || formatSpan(0)}>
      {spans.map(({ phase, start, end, offsetMs }, index) => (
        <span
          key={index}
          className="phase"
          data-phase={phase}
          title={`${t(`timeline.phases.${phase}`)} ${formatSpan(end - start)}`}
          style={{ left: percentOf(axis, offsetMs), width: percentOf(axis, end - start) }}
        />
      ))}
    </span>
  )
}
