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
  const lines = command
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter((line) => line !== '')
  if (platform !== 'win32')
    return {
      file: '/bin/sh',
      args: ['-c', lines.length > 1 ? stoppingAtFailure(command, lines) : command],
    }
  // With /s, cmd.exe takes off the outer quotes and leaves the command's own alone.
  const args = ['/d', '/s', '/c', `"${lines.join(' && ')}"`]
  return { file: windowsShell(environment), args, isVerbatim: true }
}

/** A line that opens, continues or closes something which spans lines, or starts a job in the background. */
const SPANS_LINES =
  /<<|[\\|&({]$|^[)}]|^(if|then|elif|else|fi|for|while|until|do|done|case|esac)\b|\b(then|do)$/

/** A shell gives the status of a script's last line alone. */
function stoppingAtFailure(script: string, lines: string[]): string {
  const commands = lines.filter((line) => !line.startsWith('#'))
  const hasOpenQuote = (line: string) =>
    /['"`]/.test(line.replace(/\\.|'[^']*'|"(\\.|[^"\\])*"|`[^`]*`/g, ''))
  const isCompound = commands.some((line) => SPANS_LINES.test(line) || hasOpenQuote(line))
  // `set -e` overlooks a line such as `! grep …` or `a && b`, so whole commands are chained instead.
  return isCompound ? `set -e\n${script}` : commands.map((line) => `{ ${line}\n}`).join(' && ')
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
