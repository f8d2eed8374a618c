import pino from 'pino'
import { rotateIfFull } from './rotating-log'
import { hideSecrets } from './secrets'

export type Log = pino.Logger

/** A log of JSON lines. It must never be given an environment or keystrokes. Secrets that an error quotes are hidden. */
export function openLog(file: string): { log: Log; dispose(): void } {
  rotateIfFull(file)
  const destination = pino.destination({ dest: file, mkdir: true, sync: true, mode: 0o600 })
  // A full disk must not take the engine down by way of its log.
  destination.on('error', () => undefined)
  const options = {
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    hooks: { streamWrite: hideSecrets },
  }
  const log = pino(options, destination)
  const dispose = () => {
    log.level = 'silent'
    destination.end()
  }
  return { log, dispose }
}
