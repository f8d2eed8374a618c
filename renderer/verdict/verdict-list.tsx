import { useTranslation } from 'react-i18next'
import type { Verdict } from '#contract/evidence'
import type { TaskView } from '#contract/task'
import { formatMessage } from '../locales/format'
import { WithCode } from '../ui/with-code'
import { VerdictLabel } from './outcome-label'
import { outcomeOf } from './outcomes'

const MOST_IDS = 4

interface Group {
  verdict: Verdict
  ids: string[]
}

/** What lacks proof comes first. */
function groupByVerdict(tasks: TaskView[]): Group[] {
  const groups = new Map<string, Group>()
  for (const { id, verdict } of tasks) {
    if (!verdict) continue
    const key = JSON.stringify([verdict.text, verdict.outdatedBy])
    if (!groups.has(key)) groups.set(key, { verdict, ids: [] })
    groups.get(key)?.ids.push(id)
  }
  const isSure = ({ verdict }: Group) => outcomeOf(verdict) === 'proved' && !verdict.outdatedBy
  return [...groups.values()].sort((a, b) => Number(isSure(a)) - Number(isSure(b)))
}

/** The verdicts of many tasks, each sentence once, with the tasks that it is about. */
export function VerdictList({ tasks }: { tasks: TaskView[] }) {
  const { t } = useTranslation()
  const groups = groupByVerdict(tasks)
  if (groups.length === 0) return null

  return (
    <ul className="verdict-list" aria-label={t('verdict.ofTasks')}>
      {groups.map(({ verdict, ids }) => (
        <li key={ids[0]}>
          <VerdictLabel verdict={verdict} />
          <code className="truncate" title={ids.slice(0, MOST_IDS).join(', ')}>
            {ids.length > MOST_IDS ? t('verdict.tasks', { count: ids.length }) : ids.join(', ')}
          </code>
          <p>
            <WithCode text={formatMessage(verdict.text)} />
            {verdict.outdatedBy && ` ${t(`verdict.outdatedBy.${verdict.outdatedBy}`)}`}
          </p>
        </li>
      ))}
    </ul>
  )
}
