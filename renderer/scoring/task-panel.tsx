import { X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { FailingRuns } from '../board/failing-runs'
import { taskEdits } from '../editing/plan-edits'
import { TaskDescription } from '../editing/task-description'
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
import type { ChangeView } from '#contract/project'
import { BackToTask, CandidateSection } from '../second-opinions/candidate-section'
import { KeepButton } from '../second-opinions/dispute'
import { SealedSection } from '../second-opinions/sealed-section'
import { TryAgainButton } from '../second-opinions/try-again'

interface Props {
  at: TaskRef
  task: TaskView
  change: ChangeView
}

export function TaskPanel({ at, task, change }: Props) {
  const { t } = useTranslation()
  const isPlanned = !isSpawned(at)
  const isTester = task.side?.candidate === null

  return (
    <>
      <header className="pane-header task-header">
        <code className="truncate">{task.id}</code>
        <div className="toolbar">
          {isPlanned && !task.side && <IconButton {...taskEdits(at, task).edit} />}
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
          <BackToTask at={at} task={task} />
          {isPlanned && <h2>{task.name}</h2>}
          {task.state === 'finished' && <ClosingSummary at={at} task={task} />}
          <TaskState at={at} task={task} />
          {/* Why it failed outranks what its agent claims. */}
          {task.state === 'failed' && task.reason.code !== 'cannot_do' && (
            <ClosingSummary at={at} task={task} />
          )}
          <StaleNote at={at} task={task} />
          {isPlanned && !task.side && <TaskDescription at={at} change={change} />}
          {task.isRemoved && <RemovedNote at={at} />}
        </div>
        <CandidateSection at={at} task={task} change={change} />
        <OverlapSection project={at.project} overlaps={task.overlaps} />
        {task.override && <OverrideNote override={task.override} />}
        {!isTester && <TaskTabs at={at} task={task} tasks={change.tasks} />}
        <SealedSection at={at} task={task} change={change} />
      </div>

      {(task.worktree !== null || task.actions.rework === true || task.followUps.length > 0) && (
        <FollowUp at={at} task={task} />
      )}
      <Decisions at={at} task={task} />
    </>
  )
}

function TaskState({ at, task }: Omit<Props, 'change'>) {
  const { t } = useTranslation()
  const state = shownState(task)
  const reason = formatReason(task.reason)
  const step = nextStep(task)
  // For work that has passed or is in doubt, the reason only repeats its state and its verdict.
  const addsToState =
    state !== 'finished' &&
    !['passed', 'landed', 'in_doubt'].includes(task.reason.code) &&
    reason !== t(`state.${state}`)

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
      <KeepButton at={at} task={task} />
      <TryAgainButton at={at} task={task} />
      <CheckNow at={at} task={task} />
      <OverruleButton at={at} task={task} />
      <AssignedAgents task={task} />
      <ExecutorButton at={at} />
    </div>
  )
}
