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
