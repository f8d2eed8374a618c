import { Check, RotateCcw } from 'lucide-react'
import { useRef, type KeyboardEvent } from 'react'
import { useTranslation } from 'react-i18next'
import type { Approval, Doubt } from '#contract/evidence'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { openDialog } from '../dialogs/dialog-store'
import { holdNextAnswer, useJustAnswered } from '../inbox/double-click'
import { focusAfter } from '../inbox/inbox-focus'
import { formatMessage, formatMoment } from '../locales/format'
import type { TaskRef } from '../projects/project'
import { plainLog } from '../scoring/checks/plain-log'
import { whyNot } from '../tasks/task-blockers'
import { Button } from '../ui/button'
import { Fold } from '../ui/fold'
import { keyCodeOf } from '../ui/keyboard'
import { ProblemAlert } from '../ui/problem-list'
import { useSubmission } from '../ui/forms/use-submission'
import { WithCode } from '../ui/with-code'
import { SideBySide } from './side-by-side'
import { statedReasons } from './stated-reason'
import './doubt.css'

interface Props {
  at: TaskRef
  task: TaskView
  doubt: Doubt
}

/** One doubt, with all that is needed to decide it. */
export function DoubtCard({ at, task, doubt }: Props) {
  const { t } = useTranslation()
  const { isPending, problems, submit } = useSubmission()
  const isHeld = useJustAnswered()
  const card = useRef<HTMLDivElement>(null)
  const { id, summary, approval } = doubt
  const isOpen = approval === null && task.state !== 'finished'
  const whyNotApprove = isPending ? t('blocked.inProgress') : whyNot('approve', task)
  const whyNotSendBack = whyNot('rework', task)
  const sendBack = () => openDialog({ kind: 'rework', at })

  function approve() {
    holdNextAnswer()
    if (card.current) focusAfter(card.current)
    submit(() => withConsent(at, () => request('task.approve', { ...at, doubts: [id], why: '' })))
  }

  function onKeyDown(event: KeyboardEvent) {
    // A key that is held down would go on to approve the doubts that follow, unread.
    if (!isOpen || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return
    const key = keyCodeOf(event.nativeEvent)
    if (key === 'KeyA' && whyNotApprove === undefined) approve()
    else if (key === 'KeyR' && whyNotSendBack === undefined) sendBack()
    else return
    event.preventDefault()
  }

  return (
    <div
      ref={card}
      className="doubt"
      role="group"
      aria-label={formatMessage(summary)}
      data-open={isOpen}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <p className="doubt-summary">
        <WithCode text={formatMessage(summary)} />
      </p>
      {approval && <ApprovalNote approval={approval} />}
      {isOpen ? (
        <>
          <SideBySide doubt={doubt} />
          <AgentReason doubt={doubt} message={task.lastMessage} />
          <div className="button-row">
            <Button
              variant="primary"
              icon={Check}
              label={t('doubts.approve')}
              hint={t('doubts.approveHint')}
              shownKey="A"
              blocked={isHeld ? t('blocked.inProgress') : whyNotApprove}
              onPress={approve}
            />
            <Button
              icon={RotateCcw}
              label={t('doubts.sendBack')}
              shownKey="R"
              blocked={whyNotSendBack}
              onPress={sendBack}
            />
          </div>
          <Output doubt={doubt} />
        </>
      ) : (
        <Fold label={t('doubts.details')}>
          <SideBySide doubt={doubt} />
          <Output doubt={doubt} />
        </Fold>
      )}
      <ProblemAlert problems={problems} />
    </div>
  )
}

function ApprovalNote({ approval: { by, at, why } }: { approval: Approval }) {
  const { t } = useTranslation()
  return (
    <p className="doubt-approval">
      {t('doubts.approved', { by, at: formatMoment(at) })} {why}
    </p>
  )
}

function AgentReason({ doubt, message }: { doubt: Doubt; message: string }) {
  const { t } = useTranslation()
  const stated = doubt.proof === 'old_tests' ? statedReasons(message) : []
  const saysMore = message.split('\n').filter((line) => line.trim()).length > stated.length
  if (!message.trim()) return <p className="doubt-caption">{t('doubts.noReason')}</p>

  return (
    <div className="doubt-reason">
      <p className="doubt-caption">{t(stated.length > 0 ? 'doubts.reason' : 'doubts.lastWords')}</p>
      <Quotation text={stated.join('\n') || message} />
      {stated.length > 0 && saysMore && (
        <Fold label={t('doubts.wholeMessage')}>
          <Quotation text={message} />
        </Fold>
      )}
    </div>
  )
}

function Quotation({ text }: { text: string }) {
  return (
    <blockquote tabIndex={0}>
      <WithCode text={text} />
    </blockquote>
  )
}

function Output({ doubt: { proof, output } }: { doubt: Doubt }) {
  const { t } = useTranslation()
  if (!output.trim()) return null
  return (
    <Fold label={t(proof === 'new_tests' ? 'doubts.otherBreakages' : 'doubts.output')}>
      <pre className="log" tabIndex={0}>
        {plainLog(output)}
      </pre>
    </Fold>
  )
}
