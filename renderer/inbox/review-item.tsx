import { FileDiff, GitPullRequestArrow } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { formatMessage } from '../locales/format'
import { displayName } from '../projects/project'
import { projectName } from '../projects/app-store'
import { ClosingSummary } from '../scoring/closing-summary'
import { Age } from '../ui/age'
import { Button } from '../ui/button'
import { WithCode } from '../ui/with-code'
import { goToReview } from './go-to-waiting'
import { onItemKeyDown } from './inbox-focus'
import type { ReadyWork } from './ready-work'

/** Finished work that is yet to be delivered, or whose pull request needs an answer: a spawned agent's, or a whole plan's. */
export function ReviewItem({ work: { at, change, since, text } }: { work: ReadyWork }) {
  const { t } = useTranslation()
  const title = displayName(at.change)
  const task = change.spawned ? change.tasks[0] : undefined

  return (
    <article className="inbox-item" aria-label={title} tabIndex={-1} onKeyDown={onItemKeyDown}>
      <header>
        <GitPullRequestArrow />
        <h2>{title}</h2>
        <span className="secondary truncate">{task?.name !== title && task?.name}</span>
        <span className="row-end">{projectName(at.project)}</span>
        <Age since={since} />
      </header>
      {task && <ClosingSummary at={{ ...at, task: task.id }} task={task} />}
      <p className="inbox-reason">
        <WithCode text={formatMessage(text)} />
      </p>
      <div className="button-row">
        <Button
          variant="primary"
          icon={FileDiff}
          label={t('ready.review')}
          onPress={() => goToReview(at)}
        />
      </div>
    </article>
  )
}
