import { once } from 'node:events'
import { DisposableStore } from '../../system/lifecycle'
import { EXIT } from './output'

/**
 * `npm start` forwards a Ctrl+C that the terminal has already sent us, so two in quick succession
 * count as one.
 */
const ECHO_MS = 1000

/**
 * Makes Ctrl+C end any command with 130. One that has something to stop first listens for SIGINT
 * itself, and is waited for until a second Ctrl+C. As it exits, Node puts the terminal's mode back.
 */
export function exitOnInterrupt(): void {
  let firstAt: number | undefined
  process.on('SIGINT', () => {
    const isFirst = firstAt === undefined
    firstAt ??= performance.now()
    const isWindingDown = process.listenerCount('SIGINT') > 1
    if (isFirst ? !isWindingDown : performance.now() - firstAt > ECHO_MS) process.exit()
  })
  process.on('exit', () => {
    if (firstAt !== undefined) process.exitCode = EXIT.interrupted
  })
}

/** Disposed when the command's action has ended. */
export const commandResources = new DisposableStore()

/** Until `work` settles, Ctrl+C calls `stop` and does not end the command. */
export function interruptible<T>(work: Promise<T>, stop: () => unknown): Promise<T> {
  // If the engine is gone, `work` rejects too, and reports it.
  const listener = () => void Promise.resolve(stop()).catch(() => {})
  process.on('SIGINT', listener)
  return work.finally(() => process.off('SIGINT', listener))
}

/** Aborts on Ctrl+C or SIGTERM, for a command that runs until it is told to end. */
export function abortOnSignals(): AbortController {
  const ending = new AbortController()
  process.on('SIGINT', () => ending.abort()).on('SIGTERM', () => ending.abort())
  return ending
}

export async function whenAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort')
}
