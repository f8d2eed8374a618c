import path from 'node:path'
import { BrowserWindow, nativeTheme } from 'electron'
import { appIcon } from './icon'
import { PAGE_URL } from './security'
import { saveBoundsOnChange, lastBounds } from './window-bounds'

export function createWindow(): BrowserWindow {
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
  void window.loadURL(PAGE_URL).catch(() => undefined)
  if (isMaximized) window.maximize()
  saveBoundsOnChange(window)
  return window
}
