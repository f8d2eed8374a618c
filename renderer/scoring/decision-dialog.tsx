import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { isSpawned, type TaskRef } from '../projects/project'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { useFormText } from '../ui/forms/use-form-state'

export type Decision = 'rework' | 'sendBack' | 'accept' | 'overrule'

interface Props {
  at: TaskRef
  decision: Decision
  onClose: () => void
}

export function DecisionDialog({ at, decision, onClose }: Props) {
  const { t } = useTranslation()
  const [text, setText] = useFormText(decision, at.project, at.change, at.task)
  const isOverride = decision === 'accept' || decision === 'overrule'

  // A spawned agent's work is merged only when the user lands it.
  const wording = isOverride && isSpawned(at) ? (`spawned.${decision}` as const) : decision

  function send() {
    if (isOverride) return request(`task.${decision}`, { ...at, why: text })
    return request(`task.${decision}`, { ...at, note: text })
  }

  async function confirm() {
    if (await withConsent(at, send)) onClose()
  }

  return (
    <FormDialog
      title={t(`${decision}.title`, { task: at.task })}
      submitLabel={t(`${wording}.submit`)}
      blocked={isOverride && text.trim() === '' ? t('blocked.reasonNeeded') : undefined}
      onSubmit={confirm}
      onClose={onClose}
    >
      <p className="secondary">{t(`${wording}.about`)}</p>
      <Field label={t(`${decision}.field`)} rows={5} value={text} onChange={setText} autoFocus />
    </FormDialog>
  )
}
