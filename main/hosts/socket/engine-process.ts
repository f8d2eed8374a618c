import { spawn, type ChildProcess } from 'node:child_process'
import path from 'node:path'
import { userEnvironment } from '../../system/environment'
import { wavedeckHome } from '../../system/home'

let preloaded: ChildProcess | undefined

/** For a command that will probably need an engine, and does not know its project yet. */
export function preloadEngine(): void {
  preloaded = spawnEngine()
  preloaded.on('error', discardPreloadedEngine)
  preloaded.unref()
  preloaded.channel?.unref()
  process.once('exit', discardPreloadedEngine)
}

export function discardPreloadedEngine(): void {
  preloaded?.kill()
  preloaded = undefined
}

/** A process that loads the engine, and touches nothing until it is sent a project's path. */
export function takeEngineProcess(): ChildProcess {
  const child = preloaded?.connected ? preloaded : spawnEngine()
  preloaded = undefined
  child.ref()
  return child
}

function spawnEngine(): ChildProcess {
  return spawn(process.execPath, [path.join(__dirname, 'engine.js')], {
    cwd: path.dirname(process.execPath),
    env: { ...userEnvironment(), WAVEDECK_HOME: wavedeckHome(), ELECTRON_RUN_AS_NODE: '1' },
    // Its own session, so that it outlives this command and the terminal that it was typed in.
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  })
}
