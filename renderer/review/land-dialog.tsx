import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Delivery } from '#contract/delivery'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { ChangeRef } from '../projects/project'
import { isCompleted } from '../tasks/task-rules'
import { Field } from '../ui/field'
import { FormDialog } from '../ui/form-dialog'
import { attempt } from '../ui/notice-store'
import { Switch } from '../ui/switch'
import { WithCode } from '../ui/with-code'

interface Props {
  at: ChangeRef
  change: ChangeView
  delivery: Delivery & { base: string }
  onClose: () => void
}

export function LandDialog({ at, change, delivery: { branch, base, behind }, onClose }: Props) {
  const { t } = useTranslation()
  const [squash, setSquash] = useState(false)
  const [message, setMessage] = useState('')
  const open = change.tasks.filter((task) => !isCompleted(task)).length

  async function land() {
    const params = {
      ...at,
      // The branch that the dialog names, even if the user has switched to another since.
      into: base,
      squash,
      message: (squash && message.trim()) || undefined,
      unfinished: open > 0,
    }
    if (await withConsent(at, () => request('delivery.land', params))) onClose()
  }

  function cancel() {
    attempt(() => request('delivery.cancel', at))
    onClose()
  }

  return (
    <FormDialog
      title={t('delivery.land.title', { base })}
      submitLabel={t(open > 0 ? 'delivery.land.submitUnfinished' : 'delivery.land.submit')}
      onSubmit={land}
      onClose={cancel}
    >
      <p className="secondary">
        <WithCode text={t('delivery.land.about', { branch, base })} />{' '}
        {behind > 0 && <WithCode text={t('delivery.land.moved', { base, count: behind })} />}{' '}
        {open > 0 && <strong>{t('delivery.land.unfinished', { count: open })}</strong>}
      </p>
      <Switch label={t('delivery.land.squash')} isOn={squash} onChange={setSquash} />
      {squash && (
        <Field
          label={t('delivery.land.message')}
          placeholder={t('delivery.land.messageDefault')}
          rows={3}
          value={message}
          onChange={setMessage}
        />
      )}
    </FormDialog>
  )
}
