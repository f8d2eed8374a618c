import { CircleCheck, CircleDashed, TriangleAlert } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import type { Trace } from '#contract/workflow'
import { formatCommit } from '../locales/format'
import type { ChangeRef } from '../projects/project'
import { select } from '../projects/selection-store'
import { TaskIcon } from '../tasks/state-icon'
import { Empty } from '../ui/empty'
import { ProblemList } from '../ui/problem-list'
import { Scenarios } from '../second-opinions/scenarios'

export function Requirements({ at, change }: { at: ChangeRef; change: ChangeView }) {
  const { t } = useTranslation()
  const { requirements, deltaProblems } = change.workflow
  const tasks = new Map(change.tasks.map((task) => [task.id, task]))
  if (requirements.length + deltaProblems.length === 0) {
    return <Empty title={t('requirements.emptyTitle')} about={t('requirements.empty')} />
  }

  return (
    <>
      {deltaProblems.length > 0 && (
        <div className="board-problems" role="status" tabIndex={0}>
          <ProblemList problems={deltaProblems} />
        </div>
      )}
      <ul className="records">
        {requirements.map((trace, index) => (
          <Requirement key={index} at={at} trace={trace} tasks={tasks} />
        ))}
      </ul>
    </>
  )
}

interface Props {
  at: ChangeRef
  trace: Trace
  tasks: Map<string, TaskView>
}

function Requirement({ at, trace, tasks }: Props) {
  const { t } = useTranslation()
  const { name, capability, operation, gap } = trace
  const isAwaited = gap === 'no_evidence' && trace.tasks.some(({ evidence }) => evidence === null)
  const GapIcon = isAwaited ? CircleDashed : TriangleAlert

  return (
    <li>
      {gap ? (
        <GapIcon className={isAwaited ? 'secondary' : 'attention'} />
      ) : (
        <CircleCheck className="good" role="img" aria-label={t('requirements.covered')} />
      )}
      <div className="record-title">
        <h3>{name}</h3>
        {gap && (
          <span className="tag" data-severity={isAwaited ? undefined : 'warning'}>
            {t(`requirements.gap.${gap}`)}
          </span>
        )}
        <span className="row-end dotted">
          <span>{capability ?? t('requirements.notInDeltas')}</span>
          {operation && <span>{t(`operation.${operation}`)}</span>}
        </span>
      </div>
      <Scenarios scenarios={trace.scenarios} />
      {trace.tasks.map(({ id, commit, evidence }) => {
        const task = tasks.get(id)
        return (
          <Button
            key={id}
            className="row-button"
            onPress={() => select(at.project, { change: at.change, task: id })}
          >
            {task && <TaskIcon task={task} />}
            <code>{id}</code>
            <span className="secondary truncate">{task?.name}</span>
            <span className="row-end dotted">
              {commit && <code>{formatCommit(commit)}</code>}
              <em title={evidence ? t(`scoring.evidenceHint.${evidence}`) : undefined}>
                {evidence ? t(`scoring.evidence.${evidence}`) : t('requirements.notCompleted')}
              </em>
            </span>
          </Button>
        )
      })}
    </li>
  )
}
