import { spawn, type ChildProcess } from 'node:child_process'
import path from 'node:path'
import { userEnvironment } from '../../system/environment'
import { wavedeckHome } from '../../system/home'

let spare: ChildProcess | undefined

/** Starts an engine's process before it is known to be needed. It ends with ours, unless it is sent a project. */
export function loadEngineAhead(): void {
  spare = startProcess()
  // If it cannot start, the next try reports why.
  spare.on('error', () => undefined).unref()
  spare.channel?.unref()
}

export function dismissSpareEngine(): void {
  spare?.kill()
  spare = undefined
}

/** A process that waits to be sent the path of its project. */
export function takeEngineProcess(): ChildProcess {
  const child = spare?.connected ? spare : startProcess()
  spare = undefined
  child.ref()
  child.channel?.ref()
  return child
}

function startProcess(): ChildProcess {
  return spawn(process.execPath, [path.join(__dirname, 'engine.js')], {
    cwd: path.dirname(process.execPath),
    env: { ...userEnvironment(), WAVEDECK_HOME: wavedeckHome(), ELECTRON_RUN_AS_NODE: '1' },
    // It gets its own session, so that it outlives this command and the terminal that it was typed in.
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  })
}
