import type { Environment } from './environment'

export interface Program {
  file: string
  args: string[]
}

/** How to run a command line that the user configured. Nothing else is given to a shell. */
export function shellCommand(command: string, environment: Environment): Program {
  return process.platform === 'win32'
    ? { file: environment.ComSpec ?? 'cmd.exe', args: ['/d', '/s', '/c', command] }
    : { file: '/bin/sh', args: ['-c', command] }
}

export function interactiveShell(environment: Environment): Program {
  if (process.platform === 'win32') return { file: environment.ComSpec ?? 'cmd.exe', args: [] }
  // Terminals on macOS start login shells, and users' PATH depends on it.
  return { file: environment.SHELL ?? '/bin/sh', args: process.platform === 'darwin' ? ['-l'] : [] }
}

/** One word for a POSIX shell, whatever it holds. */
export function quoteForShell(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`
}
