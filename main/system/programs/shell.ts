import { quote } from 'shell-quote'
import type { Environment } from '../environment'

export interface Program {
  file: string
  args: string[]
  /** The arguments are quoted already, by cmd.exe's rules, and must reach it as they are. */
  isVerbatim?: boolean
}

/** How to run a command line that the user configured. Nothing else is given to a shell. */
export function shellCommand(
  command: string,
  environment: Environment,
  platform = process.platform,
): Program {
  if (platform !== 'win32') return { file: '/bin/sh', args: ['-c', command] }
  // With /s, cmd.exe takes off the outer quotes and leaves the command's own alone.
  const args = ['/d', '/s', '/c', `"${command}"`]
  return { file: windowsShell(environment), args, isVerbatim: true }
}

export function interactiveShell(environment: Environment, platform = process.platform): Program {
  if (platform === 'win32') return { file: windowsShell(environment), args: [] }
  // Terminals on macOS start login shells, and users' PATH depends on it.
  if (platform === 'darwin') return { file: environment.SHELL || '/bin/zsh', args: ['-l'] }
  return { file: environment.SHELL || '/bin/sh', args: [] }
}

function windowsShell(environment: Environment): string {
  return environment.COMSPEC || 'cmd.exe'
}

/** A path as one word for a POSIX shell, whatever it holds. On Windows that shell is Git Bash. */
export function quoteForShell(file: string, platform = process.platform): string {
  return quote([platform === 'win32' ? file.replaceAll('\\', '/') : file])
}
