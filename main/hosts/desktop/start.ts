import { setTimeout as sleep } from 'node:timers/promises'
import { app } from 'electron'
import { windowsAppId } from './app-id'
import { readFirstScreen } from './last-screen/file'
import { packRequest, parseLaunchArguments, unpackRequest } from './launch-arguments'
import { installMenu } from './menu'
import { applySavedTheme } from './saved-theme'
import { limitPermissions, lockDown } from './security'
import { servePage } from './serve-page'
import { createWindow } from './window'

/** For a page that never asks for its files, such as one that has crashed. */
const PAGE_FIRST_MS = 1000

/** Call before the app is ready. Resolves once the window's project is open. */
export async function start(): Promise<void> {
  const request = parseLaunchArguments(process.argv, app.isPackaged)
  // A later launch hands its request to the running app, which opens its window again.
  if (!app.requestSingleInstanceLock(packRequest(request))) return app.exit(0)

  if (process.platform === 'win32') app.setAppUserModelId(windowsAppId(app.isPackaged))
  lockDown()
  installMenu()
  const firstScreen = readFirstScreen(request)
  const ready = app.whenReady().then(async () => {
    limitPermissions()
    applySavedTheme()
    const served = servePage(await firstScreen)
    const window = createWindow()
    // Loading the rest of the app holds this thread, from which the page has to get its files first.
    await Promise.race([served, sleep(PAGE_FIRST_MS)])
    const { DesktopApp } = await import('./desktop-app')
    return new DesktopApp(window)
  })
  app.on('second-instance', (_event, _argv, _cwd, data) => {
    void ready.then((desktop) => desktop.launch(unpackRequest(data)))
  })
  await (await ready).launch(request)
  // The command that started us waits for this, and then returns to its shell.
  if (process.connected) process.send?.('ready', () => undefined)
}
