import { useTranslation } from 'react-i18next'
import type { Verdict } from '#contract/evidence'
import { msg } from '#contract/message'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { formatMessage } from '../locales/format'
import { isCompleted } from '../tasks/task-rules'
import { WithCode } from '../ui/with-code'
import { VerdictLabel } from './outcome-label'
import { outcomeOf } from './outcomes'

const MAX_IDS = 4

const NOT_JUDGED: Verdict = {
  outcome: 'unchecked',
  text: msg('verdict.notJudged'),
  outdatedBy: null,
  proofs: [],
}

interface Group {
  verdict: Verdict
  ids: string[]
}

/** What lacks proof comes first. */
function groupByVerdict(tasks: TaskView[]): Group[] {
  const groups = new Map<string, Group>()
  for (const task of tasks) {
    const verdict = task.verdict ?? NOT_JUDGED
    const key = JSON.stringify([verdict.text, verdict.outdatedBy])
    if (!groups.has(key)) groups.set(key, { verdict, ids: [] })
    groups.get(key)?.ids.push(task.id)
  }
  const isSure = ({ verdict }: Group) => outcomeOf(verdict) === 'proved' && !verdict.outdatedBy
  return [...groups.values()].sort((a, b) => Number(isSure(a)) - Number(isSure(b)))
}

/** The verdicts on what a change would deliver: each sentence once, with the tasks that it is about. */
export function VerdictList({
  change: { tasks, spawned, hasReviewerCommits },
}: {
  change: ChangeView
}) {
  const { t } = useTranslation()
  // A spawned agent's branch holds its work whether or not that has passed.
  const groups = groupByVerdict(spawned ? tasks : tasks.filter(isCompleted))
  if (groups.length === 0) return <p className="secondary">{t('verdict.noneOfChange')}</p>

  return (
    <>
      <ul className="verdict-list" aria-label={t('verdict.ofTasks')}>
        {groups.map(({ verdict, ids }) => (
          <li key={ids[0]}>
            <VerdictLabel verdict={verdict} />
            <code className="truncate" title={ids.slice(0, MAX_IDS).join(', ')}>
              {ids.length > MAX_IDS ? t('verdict.tasks', { count: ids.length }) : ids.join(', ')}
            </code>
            <p>
              <WithCode text={formatMessage(verdict.text)} />
              {verdict.outdatedBy && ` ${t(`verdict.outdatedBy.${verdict.outdatedBy}`)}`}
            </p>
          </li>
        ))}
      </ul>
      {hasReviewerCommits && (
        <p className="secondary">{formatMessage(msg('verdict.reviewerCommits'))}</p>
      )}
    </>
  )
}
