import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { userEnvironment } from '../../system/environment'
import { wavedeckHome } from '../../system/home'
import { FROM_TERMINAL } from '../../system/programs/login-environment'
import { oneLine } from '../../system/text'
import { printToStderr } from './output'
import { canPrompt, confirm } from './prompt'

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
    env: { ...userEnvironment(), [FROM_TERMINAL]: '1' },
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

const BINARY: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
}

interface Runtime {
  executable: string
  /** A packaged app starts its own code, and takes no script. */
  holdsApp: boolean
}

/** The Electron that can show the window. Its npm package comes without it, and fetches it when asked. */
async function obtainRuntime(): Promise<Runtime | { obstacle: string }> {
  if (process.versions.electron) {
    const holdsApp = __dirname.split(path.sep).includes('app.asar')
    return { executable: process.execPath, holdsApp }
  }
  const npmPackage = findNpmPackage()
  const present = findRuntime(npmPackage)
  if (present) return present

  const missing = "Electron's runtime is not installed."
  if (!npmPackage) return { obstacle: `${missing} npm offers it only on Node 22.12 or later.` }
  const installer = path.join(npmPackage, 'install.js')
  // After `sudo npm install -g`, the package is root's, and the runtime is kept inside it.
  if (!isWritable(npmPackage))
    return { obstacle: `${missing} \`sudo node "${installer}"\` downloads it.` }
  if (!(await userWantsDownload()))
    return { obstacle: `${missing} \`node "${installer}"\` downloads it.` }

  printToStderr('Downloading Electron.')
  const { stderr } = spawnSync(process.execPath, [installer], {
    stdio: ['ignore', 'inherit', 'pipe'],
    encoding: 'utf8',
  })
  const [cause = ''] = stderr.trim().split('\n')
  return findRuntime(npmPackage) ?? { obstacle: `The download failed (${oneLine(cause)}).` }
}

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** In a clone, `npm start` sees to the download. */
async function userWantsDownload(): Promise<boolean> {
  const isInstalledByNpm = __dirname.split(path.sep).includes('node_modules')
  return (
    isInstalledByNpm &&
    canPrompt() &&
    confirm('Download Electron (about 120 MB), so that Wavedeck has a window of its own?')
  )
}

function findRuntime(npmPackage: string | undefined): Runtime | undefined {
  const executable = [
    process.env.ELECTRON_OVERRIDE_DIST_PATH,
    npmPackage && path.join(npmPackage, 'dist'),
  ]
    .flatMap((folder) => (folder ? path.join(folder, BINARY[process.platform] ?? 'electron') : []))
    .find((file) => fs.existsSync(file))
  return executable === undefined ? undefined : { executable, holdsApp: false }
}

/** Never loads the package: that would start the download unasked. */
function findNpmPackage(): string | undefined {
  try {
    return path.dirname(createRequire(__filename).resolve('electron/package.json'))
  } catch {
    return undefined
  }
}
