import fs from 'node:fs'
import path from 'node:path'
import { app } from 'electron'
import { wavedeckHome } from '../../system/home'
import { windowsAppId } from './app-id'
import { DesktopApp } from './desktop-app'
import { packRequest, parseLaunchArguments, unpackRequest } from './launch-arguments'
import { installMenu } from './menu'
import { lockDown, servePage } from './security'

async function main(): Promise<void> {
  fs.mkdirSync(wavedeckHome(), { recursive: true, mode: 0o700 })
  const request = parseLaunchArguments(process.argv, app.isPackaged)
  app.setName('Wavedeck')
  if (process.platform === 'win32') app.setAppUserModelId(windowsAppId(app.isPackaged))
  app.setPath('userData', path.join(wavedeckHome(), 'desktop'))
  // A later launch hands its request to the running app, which opens its window again.
  if (!app.requestSingleInstanceLock(packRequest(request))) return app.exit(0)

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

main().catch((error: unknown) => {
  console.error(error)
  app.exit(1)
})
