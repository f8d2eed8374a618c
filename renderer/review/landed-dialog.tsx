import { useTranslation } from 'react-i18next'
import type { Result } from '#contract/requests'
import { closeDialog } from '../dialogs/dialog-store'
import { formatMessage } from '../locales/format'
import { Bullets } from '../scoring/bullets'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'

/** What was proved of the code that has just landed, and what was not. */
export function LandedDialog({ landed: { into, verdict } }: { landed: Result<'delivery.land'> }) {
  const { t } = useTranslation()
  const done = <Button label={t('written.done')} variant="primary" onPress={closeDialog} />
  return (
    <Dialog title={t('delivery.landedIn', { base: into })} actions={done} onClose={closeDialog}>
      <Bullets lines={verdict.map(formatMessage)} tone="plain" />
    </Dialog>
  )
}
