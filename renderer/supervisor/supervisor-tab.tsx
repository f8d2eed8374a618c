import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { formatCost } from '../locales/format'
import { isSpawned, type TaskRef } from '../projects/project'
import { Section } from '../scoring/section'
import { isCompleted } from '../tasks/task-rules'
import { ReviewEntry } from './review-entry'
import { totalCost } from './review-rules'
import { ProjectSwitch, TaskSwitch } from './switches'

export function SupervisorTab({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const { enabled, setting, reviews } = task.supervisor
  const cost = totalCost(reviews)
  const wording = isSpawned(at) ? 'spawned' : 'supervisor'
  const entries = reviews.map((review, index) => <ReviewEntry key={index} review={review} />)

  return (
    <>
      <div className="scoring-section">
        <ProjectSwitch project={at.project} />
        <TaskSwitch at={at} setting={setting} />
        {!isCompleted(task) && (
          <p className="secondary">{t(`${wording}.${enabled ? 'isOn' : 'isOff'}`)}</p>
        )}
      </div>
      <Section
        title={t('supervisor.reviews')}
        aside={cost !== null && t('supervisor.estimated', { cost: formatCost(cost) })}
      >
        {reviews.length === 0 ? (
          <p className="secondary">{t('supervisor.noReviews')}</p>
        ) : (
          <ol className="reviews">{entries.toReversed()}</ol>
        )}
      </Section>
    </>
  )
}
