import './bridge/configure-zod'
import './locales/i18n'
import { Localized } from './locales/localized'
import './ui/base.css'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { followNativeMenu } from './commands/native-menu'
import { wayOutOf } from './commands/ways-out'
import { App } from './frame/app'
import { offerScreen, whenReadyToReplace } from './frame/last-screen'
import { followBrowserNotifications } from './inbox/browser-notifications'
import { followDesktopNotifications } from './inbox/in-view'
import { followHost } from './projects/sync'
import { followNewTabs } from './terminals/terminal-actions'
import { WayOutContext } from './ui/way-out'

const root = document.getElementById('root')
if (!root) throw new Error('index.html has no #root')

followHost()
followNewTabs()
followNativeMenu()
followDesktopNotifications()
followBrowserNotifications()
offerScreen(root)

void whenReadyToReplace(root).then(() =>
  createRoot(root).render(
    <StrictMode>
      <Localized>
        <WayOutContext value={wayOutOf}>
          <App />
        </WayOutContext>
      </Localized>
    </StrictMode>,
  ),
)
