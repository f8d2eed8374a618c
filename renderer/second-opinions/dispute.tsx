import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { Markdown } from '../documents/markdown'
import type { TaskRef } from '../projects/project'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'
import { SealedFilesButton, SealedTests } from './sealed-section'

/** It goes to an agent, and so is not translated. */
const TESTS_STAND = 'The user has looked at your dispute, and the sealed tests stand.'

interface Props {
  at: TaskRef
  task: TaskView
}

/** An agent's objection to sealed tests, with the three ways to settle it. */
export function Dispute({ at, task }: Props) {
  const { t } = useTranslation()
  const failing = task.sealed.tests.filter(({ outcome }) => outcome === 'failed')
  return (
    <>
      <p>{t('sealed.disputed')}</p>
      <blockquote className="inbox-message" tabIndex={0}>
        <Markdown text={task.lastMessage} />
      </blockquote>
      <SealedTests at={at} task={task} tests={failing} />
      <div className="button-row">
        <KeepButton at={at} task={task} />
        <SealedFilesButton at={at} task={task} />
      </div>
    </>
  )
}

export function KeepButton({ at, task }: Props) {
  const { t } = useTranslation()
  const keep = () => request('task.rework', { ...at, note: TESTS_STAND })
  if (task.reason.code !== 'disputed') return null
  return (
    <Button
      label={t('sealed.keep')}
      hint={t('sealed.keepHint')}
      onPress={() => attempt(() => withConsent(at, keep))}
    />
  )
}
