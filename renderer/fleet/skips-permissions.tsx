import { ShieldOff } from 'lucide-react'
import { useTranslation } from 'react-i18next'

export function SkipsPermissions() {
  const { t } = useTranslation()
  return (
    <span className="tag" data-severity="error" title={t('fleet.skipsAbout')}>
      <ShieldOff />
      {t('fleet.skips')}
    </span>
  )
}
