import { Route, Scissors } from 'lucide-react'
import { useState } from 'react'
import { ToggleButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { phaseSchema, type Timeline, type Totals } from '#contract/timeline'
import { formatCost, formatTime } from '../locales/format'
import { showView } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { Button } from '../ui/button'
import { Empty } from '../ui/empty'
import { ProblemAlert } from '../ui/problem-list'
import { axisFor, percentOf, type Axis } from './axis'
import { formatSpan } from './format-span'
import { TimelineList } from './timeline-list'
import { ChartContext } from './timeline-row'
import { useTimeline } from './use-timeline'
import './timeline.css'

interface Props {
  at: ChangeRef
  change: ChangeView
  selected: TaskView | undefined
}

/** Where a change's time went: a bar for each task. */
export function TimelineView(props: Props) {
  const { t } = useTranslation()
  const { timeline, problems } = useTimeline(props.at)
  if (problems.length > 0) return <ProblemAlert problems={problems} />
  if (!timeline) return <p className="empty loading">{t('common.loading')}</p>
  if (timeline.start !== null)
    return <Chart {...props} timeline={timeline} start={timeline.start} />

  return (
    <Empty title={t('timeline.emptyTitle')} about={t('timeline.empty')}>
      <Button label={t('stages.showBoard')} onPress={() => showView(props.at, 'board')} />
    </Empty>
  )
}

function Chart({
  at,
  change,
  selected,
  timeline,
  start,
}: Props & { timeline: Timeline; start: number }) {
  const { t } = useTranslation()
  const [isCriticalOnly, setCriticalOnly] = useState(false)
  const { elapsedMs, costUsd, criticalPath } = timeline
  const chart = {
    axis: axisFor(elapsedMs),
    bars: new Map(timeline.tasks.map((bar) => [bar.id, bar])),
    tasks: new Map(change.tasks.map((task) => [task.id, task])),
    critical: new Set(criticalPath),
  }
  const ids = isCriticalOnly && criticalPath.length > 0 ? criticalPath : [...chart.bars.keys()]
  const chosen = selected && chart.bars.get(selected.id)

  return (
    <div className="timeline">
      <div className="timeline-summary">
        <dl>
          <Figure name={t('timeline.elapsed')} value={formatSpan(elapsedMs)} />
          {costUsd > 0 && <Figure name={t('timeline.cost')} value={formatCost(costUsd)} />}
          <Figure name={t('timeline.started')} value={formatTime(new Date(start).toISOString())} />
        </dl>
        {criticalPath.length > 0 && (
          <ToggleButton className="button" isSelected={isCriticalOnly} onChange={setCriticalOnly}>
            <Route />
            <span title={t('timeline.criticalHint')}>
              {t('timeline.criticalPath', { count: criticalPath.length })}
            </span>
          </ToggleButton>
        )}
      </div>
      <div className="timeline-chart">
        <Scale axis={chart.axis} breaks={timeline.breaks} />
        <ChartContext value={chart}>
          <TimelineList {...at} ids={ids.join('\n')} selected={selected?.id} />
        </ChartContext>
      </div>
      <Legend of={chosen?.id ?? t('timeline.allTasks')} totals={(chosen ?? timeline).totals} />
    </div>
  )
}

function Figure({ name, value }: { name: string; value: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  )
}

/** The heading of the columns, and the lines that run down behind the bars. */
function Scale({ axis, breaks }: { axis: Axis; breaks: Timeline['breaks'] }) {
  const { t } = useTranslation()
  return (
    <div className="timeline-scale">
      <span>{t('timeline.task')}</span>
      <div>
        {axis.ticks.map((tick) => (
          <span key={tick} className="tick" style={{ left: percentOf(axis, tick) }} aria-hidden>
            {formatSpan(tick)}
          </span>
        ))}
        {breaks.map(({ offsetMs, durationMs }, index) => {
          const label = t('timeline.break', { duration: formatSpan(durationMs) })
          const style = { left: percentOf(axis, offsetMs) }
          return (
            <span
              key={index}
              className="tick break"
              style={style}
              role="img"
              aria-label={label}
              title={label}
            >
              <Scissors />
            </span>
          )
        })}
      </div>
      <span className="row-end">{t('timeline.time')}</span>
      <span className="row-end">{t('timeline.cost')}</span>
    </div>
  )
}

function Legend({ of, totals }: { of: string; totals: Totals }) {
  const { t } = useTranslation()
  return (
    <div className="timeline-legend" role="group" aria-label={t('timeline.legend')}>
      <strong className="truncate">{of}</strong>
      {phaseSchema.options.map((phase) => (
        <p key={phase}>
          <span className="phase" data-phase={phase} />
          {t(`timeline.phases.${phase}`)} <b>{formatSpan(totals[phase])}</b>
        </p>
      ))}
    </div>
  )
}
