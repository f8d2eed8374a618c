import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { showTask } from '../projects/navigation'
import { isSpawned, type TaskRef } from '../projects/project'
import { agentName } from '../roles/agent-names'
import { DiffSize } from '../tasks/diff-size'
import { TaskIcon } from '../tasks/state-icon'
import { dependentsOf } from '../tasks/task-rules'
import { CopyableFact, Fact, Section } from './section'

interface Props {
  at: TaskRef
  task: TaskView
  tasks: TaskView[]
}

export function TaskDetails({ at, task, tasks }: Props) {
  const { t } = useTranslation()
  const { profile, diff, branch, worktree } = task
  const { delegatesTo, reviewer } = task.assignment
  const agent = agentName(task.agent)
  const dependencies = tasks.filter(({ id }) => task.dependencies.includes(id))

  return (
    <Section title={t('scoring.details')}>
      <dl className="facts">
        {!isSpawned(at) && (
          <>
            <Fact name={t('scoring.dependencies')}>
              <TaskLinks at={at} tasks={dependencies} />
            </Fact>
            <Fact name={t('scoring.dependents')}>
              <TaskLinks at={at} tasks={dependentsOf(task, tasks)} />
            </Fact>
          </>
        )}
        <Fact name={t('composer.agent')}>
          {delegatesTo === null ? agent : t('assignment.lead', { agent })}
        </Fact>
        {delegatesTo !== null && (
          <Fact name={t('roles.names.executor')}>{agentName(delegatesTo)}</Fact>
        )}
        {reviewer !== null && <Fact name={t('roles.names.reviewer')}>{agentName(reviewer)}</Fact>}
        {profile !== null && <Fact name={t('scoring.profile')}>{profile}</Fact>}
        {diff && (
          <Fact name={t('scoring.diff')}>
            <DiffSize diff={diff} />
          </Fact>
        )}
        {branch !== null && <CopyableFact name={t('scoring.branch')} value={branch} />}
        {worktree !== null && <CopyableFact name={t('scoring.worktree')} value={worktree} />}
      </dl>
    </Section>
  )
}

function TaskLinks({ at, tasks }: Omit<Props, 'task'>) {
  const { t } = useTranslation()
  if (tasks.length === 0) return <span className="secondary">{t('scoring.none')}</span>

  return tasks.map((task) => (
    <Button key={task.id} className="task-link" onPress={() => showTask({ ...at, task: task.id })}>
      <TaskIcon task={task} />
      <code className="truncate">{task.id}</code>
    </Button>
  ))
}
