import { useTranslation } from 'react-i18next'
import type { Outcome } from '#contract/app'
import { formatMessage } from '../locales/format'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { WithCode } from '../ui/with-code'
import { closeDialog } from './dialog-store'

export function OutcomeDialog({ message, detail }: Outcome) {
  const { t } = useTranslation()
  const close = <Button label={t('common.close')} onPress={closeDialog} />
  return (
    <Dialog title={formatMessage(message)} actions={close} onClose={closeDialog}>
      <p className="secondary">
        <WithCode text={formatMessage(detail)} />
      </p>
    </Dialog>
  )
}
