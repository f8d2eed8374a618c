import { Settings2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { openDialog } from '../dialogs/dialog-store'
import { Button } from '../ui/button'
import { WithCode } from '../ui/with-code'
import './setup.css'

export function SetupBanner({ project, checks }: { project: string; checks: string[] }) {
  const { t } = useTranslation()
  const commands = checks.map((command) => `\`${command}\``).join(', ')
  return (
    <div className="banner setup-banner">
      <Settings2 />
      <p>
        <WithCode
          text={t(checks.length > 0 ? 'setup.bannerDetected' : 'setup.banner', { commands })}
        />
      </p>
      <Button label={t('setup.title')} onPress={() => openDialog({ kind: 'setup', project })} />
    </div>
  )
}
