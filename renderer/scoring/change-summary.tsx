import { memo, useState } from 'react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { UsageSection } from '../fleet/usage-section'
import { formatScore } from '../locales/format'
import { showTask } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { SupervisorSummary } from '../supervisor/supervisor-summary'
import { TaskIcon } from '../tasks/state-icon'
import { isCompleted, isMerged } from '../tasks/task-rules'
import { VerdictLabel } from '../verdict/outcome-label'
import { isProved, shownScore, shownVerdict } from '../verdict/outcomes'
import { VerdictList } from '../verdict/verdict-list'
import { Bar } from './bar'
import { CopyableFact, Section } from './section'

/** A thousand rows would slow every frame of the window. */
const FIRST_ROWS = 60

/** Null while any task's score is hidden, since the mean of the rest would look better than it is. */
function meanScore(tasks: TaskView[]): number | null {
  const totals = tasks.flatMap((task) => shownScore(task) ?? [])
  const isWhole = tasks.every((task) => shownScore(task) === task.score.total)
  if (totals.length === 0 || !isWhole) return null
  return totals.reduce((sum, total) => sum + total) / totals.length
}

export function ChangeSummary({ at, change }: { at: ChangeRef; change: ChangeView }) {
  const { t } = useTranslation()
  const { tasks } = change
  const merged = tasks.filter(isMerged)
  const open = tasks.filter((task) => !isCompleted(task)).length
  const mean = meanScore(tasks)
  const [showsAll, setShowsAll] = useState(false)
  const listed = showsAll ? tasks : tasks.slice(0, FIRST_ROWS)

  return (
    <>
      <header className="pane-header">
        <h2>{t('summary.title')}</h2>
      </header>
      <div className="scoring-body">
        <Section title={t('verdict.title')}>
          <VerdictList change={change} />
          {open > 0 && open < tasks.length && (
            <p>{t('delivery.land.unfinished', { count: open })}</p>
          )}
        </Section>
        <Section title={t('summary.progress')}>
          <p className="figure">
            <strong>{merged.length}</strong> {t('summary.merged', { total: tasks.length })}
          </p>
          <Bar
            label={t('summary.progress')}
            percent={(100 * merged.length) / tasks.length}
            tone={merged.every(isProved) ? 'good' : 'plain'}
          />
        </Section>
        <Section
          title={t('summary.tasks')}
          aside={mean !== null && t('summary.mean', { score: formatScore(mean) })}
        >
          <ul className="summary-tasks">
            {listed.map((task) => (
              <TaskRow key={task.id} {...at} task={task} />
            ))}
            {listed.length < tasks.length && (
              <li>
                <Button className="row-button secondary" onPress={() => setShowsAll(true)}>
                  {t('summary.showAll', { total: tasks.length })}
                </Button>
              </li>
            )}
          </ul>
          <p className="secondary">{t('summary.hint')}</p>
        </Section>
        <UsageSection tasks={tasks} />
        <SupervisorSummary project={at.project} tasks={tasks} />
        <Section title={t('scoring.details')}>
          <dl className="facts">
            <CopyableFact name={t('scoring.plan')} value={change.planFile} />
            <CopyableFact name={t('scoring.branch')} value={change.branch} />
          </dl>
        </Section>
      </div>
    </>
  )
}

/** Of a thousand tasks, few change at a time. */
const TaskRow = memo(function TaskRow({ task, ...at }: ChangeRef & { task: TaskView }) {
  const { t } = useTranslation()
  const score = shownScore(task)
  const verdict = shownVerdict(task)
  return (
    <li>
      <Button className="row-button" onPress={() => showTask({ ...at, task: task.id })}>
        <TaskIcon task={task} />
        <code className="truncate">{task.id}</code>
        <span className="row-end">
          {verdict && <VerdictLabel verdict={verdict} />}
          {score !== null && (
            <span className="summary-score">
              {t('scoring.roundScore', { score: formatScore(score) })}
            </span>
          )}
        </span>
      </Button>
    </li>
  )
})
