import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { isSpawned, type TaskRef } from '../projects/project'
import { Field } from '../ui/field'
import { FormDialog } from '../ui/form-dialog'

export type Verdict = 'rework' | 'sendBack' | 'accept' | 'overrule'

interface Props {
  at: TaskRef
  verdict: Verdict
  onClose: () => void
}

export function VerdictDialog({ at, verdict, onClose }: Props) {
  const { t } = useTranslation()
  const [text, setText] = useState('')
  const isOverride = verdict === 'accept' || verdict === 'overrule'

  // A spawned agent's work is merged only when the user lands it.
  const wording = isOverride && isSpawned(at) ? (`spawned.${verdict}` as const) : verdict

  function send() {
    if (isOverride) return request(`task.${verdict}`, { ...at, why: text })
    return request(`task.${verdict}`, { ...at, note: text })
  }

  async function confirm() {
    if (await withConsent(at, send)) onClose()
  }

  return (
    <FormDialog
      title={t(`${verdict}.title`, { task: at.task })}
      submitLabel={t(`${wording}.submit`)}
      blocked={isOverride && text.trim() === '' ? t('blocked.reasonNeeded') : undefined}
      onSubmit={confirm}
      onClose={onClose}
    >
      <p className="secondary">{t(`${wording}.about`)}</p>
      <Field label={t(`${verdict}.field`)} rows={5} value={text} onChange={setText} autoFocus />
    </FormDialog>
  )
}
