import { X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { FailingRuns } from '../board/failing-runs'
import { taskEdits } from '../editing/plan-edits'
import { OverlapSection } from '../fleet/overlaps'
import { CheckNow } from '../inbox/check-now'
import { DialogAnswer } from '../inbox/dialog-answer'
import { formatReason } from '../locales/format'
import { FollowUp } from '../messages/follow-up'
import { deselectTask } from '../projects/navigation'
import { isSpawned, type TaskRef } from '../projects/project'
import { AssignedAgents } from '../roles/assigned-agents'
import { ExecutorButton } from '../roles/executor-button'
import { TaskLabel } from '../tasks/state-icon'
import { resumeTask, taskControls } from '../tasks/task-actions'
import { TaskMenu } from '../tasks/task-menu'
import { nextStep, shownState } from '../tasks/task-rules'
import { goToTerminal } from '../terminals/terminal-actions'
import { Age } from '../ui/age'
import { Button, IconButton } from '../ui/button'
import { WithCode } from '../ui/with-code'
import { RemovedNote } from '../undo/removed-note'
import { caveatOf } from '../verdict/outcomes'
import { ClosingSummary } from './closing-summary'
import { OverrideNote } from './override-note'
import { OverruleButton } from './overrule-button'
import { StaleNote } from './stale-note'
import { TaskTabs } from './task-tabs'
import { Decisions } from './decisions'

interface Props {
  at: TaskRef
  task: TaskView
  /** All the tasks of its change. */
  tasks: TaskView[]
}

export function TaskPanel({ at, task, tasks }: Props) {
  const { t } = useTranslation()
  const isPlanned = !isSpawned(at)

  return (
    <>
      <header className="pane-header task-header">
        <code className="truncate">{task.id}</code>
        <div className="toolbar">
          {isPlanned && <IconButton {...taskEdits(at, task).edit} />}
          {taskControls(at, task).map((control) => (
            <IconButton key={control.label} {...control} />
          ))}
          {isPlanned && (
            <>
              <TaskMenu at={at} task={task} />
              <IconButton icon={X} label={t('scoring.deselect')} onPress={() => deselectTask(at)} />
            </>
          )}
        </div>
      </header>

      <div className="scoring-body">
        <div className="scoring-section">
          {isPlanned && <h2>{task.name}</h2>}
          {task.state === 'finished' && <ClosingSummary at={at} task={task} />}
          <TaskState at={at} task={task} />
          {/* Why it failed outranks what its agent claims. */}
          {task.state === 'failed' && task.reason.code !== 'cannot_do' && (
            <ClosingSummary at={at} task={task} />
          )}
          <StaleNote at={at} task={task} />
          {task.isRemoved && <RemovedNote at={at} />}
        </div>
        <OverlapSection project={at.project} overlaps={task.overlaps} />
        {task.override && <OverrideNote override={task.override} />}
        <TaskTabs at={at} task={task} tasks={tasks} />
      </div>

      {(task.worktree !== null || task.actions.rework === true || task.followUps.length > 0) && (
        <FollowUp at={at} task={task} />
      )}
      <Decisions at={at} task={task} />
    </>
  )
}

function TaskState({ at, task }: Omit<Props, 'tasks'>) {
  const { t } = useTranslation()
  const state = shownState(task)
  const reason = formatReason(task.reason)
  const step = nextStep(task)
  // For a task that is merged or in doubt, the reason only repeats its state and its verdict.
  const addsToState =
    state !== 'finished' && task.reason.code !== 'in_doubt' && reason !== t(`state.${state}`)

  return (
    <div className="task-state" data-state={state} data-caveat={caveatOf(task)}>
      <div className="task-state-line">
        <TaskLabel task={task} />
        <Age since={task.since} />
      </div>
      {task.dialog && <DialogAnswer key={task.dialog.id} at={at} dialog={task.dialog} />}
      {addsToState && !task.dialog && (
        <p>
          <WithCode text={reason} />
        </p>
      )}
      {step === 'runAnyway' && <FailingRuns at={at} />}
      {step && (
        <Button
          label={t(`task.next.${step}`)}
          onPress={() => (step === 'answer' ? goToTerminal(at) : resumeTask(at))}
        />
      )}
      <CheckNow at={at} task={task} />
      <OverruleButton at={at} task={task} />
      <AssignedAgents task={task} />
      <ExecutorButton at={at} />
    </div>
  )
}
