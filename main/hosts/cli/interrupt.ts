import { EXIT } from './output'

/** `npm start` passes on the Ctrl+C that the terminal has sent us already. */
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
