import { useEffect, useLayoutEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { listenForShortcuts } from '../commands/shortcuts'
import { ConsentDialog } from '../consent/consent-dialog'
import { DialogHost } from '../dialogs/dialog-host'
import { FleetBanners } from '../fleet/fleet-banners'
import { FileDrop } from '../import/file-drop'
import { formatMessage } from '../locales/format'
import { useApp } from '../projects/app-store'
import { loadApp } from '../projects/sync'
import { UnopenedBanner } from '../projects/unopened-banner'
import { Notice } from '../ui/notice'
import { useTheme } from '../ui/theme'
import { ConnectionBanner, DemoBanner, WarningBanner } from './banners'
import { Loading } from './loading'
import { StatusBar } from './status-bar'
import { Workspace } from './workspace'
import './frame.css'

export function App() {
  const { t } = useTranslation()
  const { view, problems } = useApp()
  const theme = useTheme()
  const active = view?.open.find(({ path }) => path === view.active)
  const name = active ? `${active.name} – ${t('common.appName')}` : t('common.appName')
  const count = view?.alerts.filter(({ isWaiting }) => isWaiting).length ?? 0
  const title = count > 0 ? t('inbox.titleCount', { count, title: name }) : name

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme
  }, [theme])
  useEffect(() => {
    document.title = title
  }, [title])
  useEffect(listenForShortcuts, [])

  return (
    <div className="app">
      <ConnectionBanner />
      {view?.warnings.map((warning) => (
        <WarningBanner key={formatMessage(warning.message)} warning={warning} />
      ))}
      {view?.unopened.map((project) => (
        <UnopenedBanner key={project.path} {...project} />
      ))}
      {active?.demo && <DemoBanner />}
      {active && <FleetBanners key={active.path} path={active.path} />}
      <div className="app-body">
        {view ? (
          <Workspace app={view} />
        ) : (
          <Loading failure={t('projects.hostUnreadable')} problems={problems} retry={loadApp} />
        )}
      </div>
      {view && <StatusBar app={view} />}
      <Notice />
      <DialogHost />
      <ConsentDialog />
      <FileDrop />
    </div>
  )
}
