import { FlaskConical, TriangleAlert, WifiOff, X } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import { useConnection } from '../bridge/connection-store'
import { formatMessage } from '../locales/format'
import { IconButton } from '../ui/button'
import { WithCode } from '../ui/with-code'

export function ConnectionBanner() {
  const { t } = useTranslation()
  if (useConnection() !== 'lost') return null
  return (
    <div className="banner" data-severity="warning" role="alert">
      <WifiOff />
      <strong>{t('connection.lost')}</strong>
      <span>{t('connection.reconnecting')}</span>
      <span>{t('connection.remedy')}</span>
    </div>
  )
}

export function DemoBanner() {
  const { t } = useTranslation()
  return (
    <div className="banner" role="note">
      <FlaskConical />
      <strong>{t('projects.demoTitle')}</strong>
      <span>{t('projects.demo')}</span>
    </div>
  )
}

export function WarningBanner({ warning: { message, remedy } }: { warning: Problem }) {
  const { t } = useTranslation()
  const [isDismissed, setDismissed] = useState(false)
  if (isDismissed) return null

  return (
    <div className="banner" data-severity="warning" role="status">
      <TriangleAlert />
      <p>
        <strong>
          <WithCode text={formatMessage(message)} />
        </strong>{' '}
        <span>{remedy && <WithCode text={formatMessage(remedy)} />}</span>
      </p>
      <div className="toolbar">
        <IconButton icon={X} label={t('common.dismiss')} onPress={() => setDismissed(true)} />
      </div>
    </div>
  )
}
