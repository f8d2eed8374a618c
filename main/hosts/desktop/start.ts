import { app } from 'electron'
import { windowsAppId } from './app-id'
import { DesktopApp } from './desktop-app'
import { packRequest, parseLaunchArguments, unpackRequest } from './launch-arguments'
import { installMenu } from './menu'
import { lockDown, servePage } from './security'

/** Call before the app is ready. Resolves once the window's project is open. */
export async function start(): Promise<void> {
  const request = parseLaunchArguments(process.argv, app.isPackaged)
  // A later launch hands its request to the running app, which opens its window again.
  if (!app.requestSingleInstanceLock(packRequest(request))) return app.exit(0)

  if (process.platform === 'win32') app.setAppUserModelId(windowsAppId(app.isPackaged))
  lockDown()
  installMenu()
  const ready = app.whenReady().then(() => {
    servePage()
    return new DesktopApp()
  })
  app.on('second-instance', (_event, _argv, _cwd, data) => {
    void ready.then((desktop) => desktop.launch(unpackRequest(data)))
  })
  await (await ready).launch(request)
  // The command that started us waits for this, and then returns to its shell.
  if (process.connected) process.send?.('ready', () => undefined)
}
