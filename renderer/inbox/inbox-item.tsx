import { ArrowUpRight } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { Draft } from '#contract/workflow'
import { FailingRuns } from '../board/failing-runs'
import { openDialog } from '../dialogs/dialog-store'
import { Markdown } from '../documents/markdown'
import { DraftIcon } from '../drafts/draft-icon'
import { formatReason, formatMessage } from '../locales/format'
import { FollowUp } from '../messages/follow-up'
import type { Waiting } from '../projects/attention'
import { isSpawned, type ChangeRef, type TaskRef } from '../projects/project'
import { projectName } from '../projects/app-store'
import { Bullets } from '../scoring/bullets'
import { OverruleButton } from '../scoring/overrule-button'
import { Decisions } from '../scoring/decisions'
import { TaskIcon } from '../tasks/state-icon'
import { resumeTask, runTask } from '../tasks/task-actions'
import { nextStep } from '../tasks/task-rules'
import { Age } from '../ui/age'
import { Button, IconButton } from '../ui/button'
import { WithCode } from '../ui/with-code'
import { DoubtCard } from '../verdict/doubt-card'
import { doubtsOf } from '../verdict/outcomes'
import { OutdatedNote } from '../verdict/outdated-note'
import { CheckNow } from './check-now'
import { DialogAnswer } from './dialog-answer'
import { goToPlace, goToWaiting } from './go-to-waiting'
import { onItemKeyDown } from './inbox-focus'
import { CompareButton } from '../second-opinions/candidate-section'
import { Dispute } from '../second-opinions/dispute'
import { SealedFilesButton } from '../second-opinions/sealed-section'
import { TryAgainButton } from '../second-opinions/try-again'

export function InboxItem({ entry }: { entry: Waiting }) {
  const { t } = useTranslation()
  const { at, task, draft } = entry
  const title = task ? task.id : t(`draft.title.${draft.stage}`)

  return (
    <article className="inbox-item" aria-label={title} tabIndex={-1} onKeyDown={onItemKeyDown}>
      <header>
        {task ? <TaskIcon task={task} /> : <DraftIcon draft={draft} />}
        <h2>{title}</h2>
        <span className="secondary truncate">{task?.name !== title && task?.name}</span>
        <span className="row-end">
          {projectName(at.project)}
          {!isSpawned(at) && ` / ${at.change}`}
        </span>
        <Age since={task?.since ?? null} />
      </header>
      {task ? (
        <TaskRequest at={{ ...at, task: task.id }} task={task} />
      ) : (
        <DraftRequest at={at} draft={draft} />
      )}
      <IconButton icon={ArrowUpRight} label={t('inbox.show')} onPress={() => goToWaiting(entry)} />
    </article>
  )
}

function TaskRequest({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const { dialog, reason, lastMessage } = task
  if (dialog) {
    return (
      <>
        <DialogAnswer key={dialog.id} at={at} dialog={dialog} />
        <CheckNow at={at} task={task} />
      </>
    )
  }

  if (reason.code === 'question') {
    return (
      <>
        <div className="inbox-message" tabIndex={0}>
          <Markdown text={lastMessage || formatReason(reason)} />
        </div>
        <FollowUp at={at} task={task} />
        <CheckNow at={at} task={task} />
      </>
    )
  }

  if (reason.code === 'cannot_do') {
    return (
      <>
        <p>{t('doubts.cannotDo')}</p>
        <blockquote className="inbox-message" tabIndex={0}>
          <Markdown text={lastMessage || formatReason(reason)} />
        </blockquote>
        <div className="button-row">
          <Decisions at={at} task={task} />
        </div>
      </>
    )
  }

  if (reason.code === 'disputed') return <Dispute at={at} task={task} />

  const doubts = doubtsOf(task)
  if (reason.code === 'in_doubt' && doubts.some(({ approval }) => !approval)) {
    return (
      <>
        <OutdatedNote task={task} />
        {doubts.map((doubt) => (
          <DoubtCard key={doubt.id} at={at} task={task} doubt={doubt} />
        ))}
      </>
    )
  }

  const step = nextStep(task)
  const isFailed = task.state === 'failed'
  const failures = reason.code === 'gate_failed' ? (task.rounds.at(-1)?.failures ?? []) : []
  return (
    <>
      <p className="inbox-reason">
        <WithCode text={formatReason(reason)} />
      </p>
      {failures.length > 1 && <Bullets lines={failures.slice(1).map(formatMessage)} tone="bad" />}
      {step === 'runAnyway' && <FailingRuns at={at} />}
      <div className="button-row">
        {step && step !== 'answer' && (
          <Button variant="primary" label={t(`task.next.${step}`)} onPress={() => resumeTask(at)} />
        )}
        {task.state === 'waiting_input' && (
          <Button label={t('task.next.answer')} onPress={() => goToPlace(at)} />
        )}
        {step === 'runAnyway' && (
          <Button label={t('base.checkAgain')} onPress={() => runTask(at)} />
        )}
        {isFailed && <Decisions at={at} task={task} />}
        {isFailed && <Button label={t('task.next.retry')} onPress={() => runTask(at)} />}
        <TryAgainButton at={at} task={task} />
        {['awaits_pick', 'none_passed'].includes(reason.code) && (
          <CompareButton at={at} task={task} />
        )}
        {reason.code === 'no_sealed_tests' && <SealedFilesButton at={at} task={task} />}
        <OverruleButton at={at} task={task} />
      </div>
    </>
  )
}

function DraftRequest({ at, draft }: { at: ChangeRef; draft: Draft }) {
  const { t } = useTranslation()
  return (
    <>
      <p className="inbox-reason">
        <WithCode text={formatReason(draft.reason)} />
      </p>
      <div className="button-row">
        {draft.state === 'finished' ? (
          <Button
            variant="primary"
            label={t('inbox.reviewDraft')}
            onPress={() => openDialog({ kind: 'reviewDraft', at })}
          />
        ) : (
          <Button label={t('task.next.answer')} onPress={() => goToPlace({ ...at, task: null })} />
        )}
      </div>
    </>
  )
}
