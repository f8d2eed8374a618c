import path from 'node:path'
import { BrowserWindow, nativeTheme } from 'electron'
import { EVENT_CHANNEL, REQUEST_CHANNEL } from '#contract/channels'
import { failure } from '../../engine/connection'
import { refusal } from '../../system/problem'
import { PageSession } from '../workspace/page-session'
import type { Workspace } from '../workspace/workspace'
import { appIcon } from './icon'
import { isOurPage, PAGE_URL } from './security'
import { saveBoundsOnChange, lastBounds } from './window-bounds'

export function createWindow(workspace: Workspace): BrowserWindow {
  const { bounds = { width: 1440, height: 900 }, isMaximized } = lastBounds()
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 900,
    minHeight: 600,
    title: 'Wavedeck',
    icon: appIcon(),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0f1012' : '#ffffff',
    webPreferences: {
      preload: path.join(__dirname, '..', 'preload', 'index.js'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // For the preview of a dev server. `security.ts` admits no other.
      webviewTag: true,
      spellcheck: false,
    },
  })
  connectPage(window, workspace)
  void window.loadURL(PAGE_URL).catch(() => undefined)
  if (isMaximized) window.maximize()
  saveBoundsOnChange(window)
  return window
}

/** Resolves once the page has got its script, or has given up loading. */
export function whenServed({ webContents: page }: BrowserWindow): Promise<void> {
  const { webRequest } = page.session
  return new Promise<void>((resolve) => {
    webRequest.onCompleted(({ resourceType }) => resourceType === 'script' && resolve())
    page.once('did-stop-loading', resolve).once('destroyed', resolve)
  }).then(() => webRequest.onCompleted(null))
}

/** Each load of the page gets a session of its own, so a reload leaves no viewer behind. */
function connectPage({ webContents: page }: BrowserWindow, workspace: Workspace): void {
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
