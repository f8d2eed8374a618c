import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { userEnvironment } from '../../system/environment'
import { wavedeckHome } from '../../system/home'
import { obtainRuntime } from './electron-runtime'

/** Starts the desktop app, which outlives this command. If it cannot, gives the reason as a sentence. */
export async function launchDesktop(show: {
  project?: string
  demo: boolean
}): Promise<string | undefined> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'There is no display.'
  const runtime = await obtainRuntime()
  if ('obstacle' in runtime) return runtime.obstacle

  const args = [
    ...(runtime.holdsApp ? [] : [path.join(__dirname, 'desktop.js')]),
    ...(show.project ? [show.project] : []),
    ...(show.demo ? ['--demo'] : []),
  ]
  // Chromium refuses to run as root with its sandbox.
  if (process.getuid?.() === 0) args.push('--no-sandbox')
  fs.mkdirSync(wavedeckHome(), { recursive: true, mode: 0o700 })
  const logFile = path.join(wavedeckHome(), 'desktop.log')
  const log = fs.openSync(logFile, 'a', 0o600)
  const child = spawn(runtime.executable, args, {
    env: userEnvironment(),
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  })
  fs.closeSync(log)

  // Exit code 0 is a launch that was handed to the app already running.
  const [result]: unknown[] = await Promise.race([
    once(child, 'message'),
    once(child, 'exit'),
  ]).catch(() => [])
  if (child.connected) child.disconnect()
  child.unref()
  return result === 'ready' || result === 0
    ? undefined
    : `Electron could not start (see ${logFile}).`
}
