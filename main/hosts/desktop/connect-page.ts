import type { BrowserWindow } from 'electron'
import { EVENT_CHANNEL, REQUEST_CHANNEL } from '#contract/channels'
import { failure } from '../../engine/connection'
import { refusal } from '../../system/problem'
import { PageSession } from '../workspace/page-session'
import type { Workspace } from '../workspace/workspace'
import { isOurPage } from './security'

/** Each load of the page gets a session of its own, so a reload leaves no viewer behind. */
export function connectPage({ webContents: page }: BrowserWindow, workspace: Workspace): void {
  let session: PageSession | undefined
  const endSession = () => {
    session?.dispose()
    session = undefined
  }
  const startSession = () => {
    const started = new PageSession(workspace)
    started.onEvent((event) => page.isDestroyed() || page.send(EVENT_CHANNEL, event))
    return started
  }

  page.ipc.handle(REQUEST_CHANNEL, ({ senderFrame }, method: unknown, params: unknown) => {
    if (
      senderFrame !== page.mainFrame ||
      !isOurPage(senderFrame.url) ||
      typeof method !== 'string'
    ) {
      return failure(refusal('Only the Wavedeck page may make requests.'))
    }
    session ??= startSession()
    return session.call(method, params)
  })
  page.on('did-navigate', endSession)
  page.on('destroyed', endSession)
  page.on('render-process-gone', (_event, { reason }) => {
    endSession()
    if (reason === 'clean-exit' || reason === 'launch-failed') return
    // The page holds no state of its own, so a reload recovers. It is deferred, because reloading
    // inside this event aborts Electron.
    setTimeout(() => page.isDestroyed() || page.reload())
  })
}
