import { Clock, Undo2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { TaskRef } from '../projects/project'
import { keyOf } from '../ui/forms/unsaved-input-store'
import { IconButton } from '../ui/button'
import { attempt } from '../ui/notice-store'
import { MessageBox } from './message-box'
import { appendText } from './message-store'

interface Props {
  at: TaskRef
  task: TaskView
}

/** What the user has to say to a task's agent: an answer, a correction or more work. */
export function FollowUp({ at, task }: Props) {
  const { t } = useTranslation()
  const box = keyOf('followUp', at.project, at.change, at.task)
  const isReply = task.reason.code === 'question' && task.dialog === null

  /** The text comes back to the box, to be mended. */
  async function withdraw({ id, text }: TaskView['followUps'][number]) {
    await request('task.withdraw', { ...at, followUp: id })
    appendText(box, text)
  }

  return (
    <div className="follow-up">
      {task.followUps.length > 0 && (
        <ul className="queued" aria-label={t('followUp.queued')}>
          {task.followUps.map((followUp) => (
            <li key={followUp.id}>
              <Clock role="img" aria-label={t('followUp.waits')} />
              <span className="two-lines" title={t('followUp.waits')}>
                {followUp.text}
              </span>
              <IconButton
                icon={Undo2}
                label={t('followUp.withdraw')}
                onPress={() => attempt(() => withdraw(followUp))}
              />
            </li>
          ))}
        </ul>
      )}
      <MessageBox
        box={box}
        isCompact
        label={t(isReply ? 'inbox.reply' : 'followUp.label')}
        placeholder={t(isReply ? 'inbox.replyPlaceholder' : 'followUp.placeholder')}
        sendLabel={t('followUp.send')}
        blocked={task.isRemoved ? t('trash.isRemoved') : undefined}
        onSend={(message) => withConsent(at, () => request('task.message', { ...at, ...message }))}
      />
    </div>
  )
}
