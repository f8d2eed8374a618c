import { spawnSync } from 'node:child_process'
import { ensureBuilt } from './build.mjs'
import { obtainRuntime } from './electron-runtime.mjs'
import { inPackages, root } from './folders.mjs'
import * as system from './system-packages.mjs'

const VIRTUAL_DISPLAY = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1080x24']

/** What keeps Electron from opening a window here, if anything does. */
export function electronObstacle() {
  const runtime = obtainRuntime({ insist: true })
  if (!runtime) return 'there is no Electron runtime. See docs/contributing.md.'
  const display = system.hasDisplay() ? {} : { 'xvfb-run': 'xvfb', xauth: 'xauth' }
  const missing = [system.missingLibraries(runtime.executable), system.missingPrograms(display)]
  return missing.filter(Boolean).join('\n  Also, ') || undefined
}

export function run([program, ...args]) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit' }).status === 0
}

export function runPlaywright(args, { opensWindows }) {
  ensureBuilt()
  const display = opensWindows && !system.hasDisplay() ? VIRTUAL_DISPLAY : []
  const playwright = [process.execPath, inPackages('@playwright', 'test', 'cli.js'), 'test']
  return run([...display, ...playwright, ...args])
}
