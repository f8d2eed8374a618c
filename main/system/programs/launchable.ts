import fs from 'node:fs'
import path from 'node:path'
import { findProgram, type Environment } from '../environment'
import { environmentError, explained } from '../problem'
import { shellCommand, type Program } from './shell'

export interface Launchable extends Program {
  /** For `spawn` and `execFile`. Unless it is hidden, each child of a background engine opens a console. */
  options: { windowsHide: true; windowsVerbatimArguments: boolean }
}

/** A program in the form that this system can start. Windows cannot start a `.cmd` file, which is what npm installs. */
export function launchable(
  program: Program,
  environment: Environment,
  cwd: string,
  platform = process.platform,
): Launchable {
  const ready = platform === 'win32' ? forWindows(program, environment, cwd) : program
  const { file, args, isVerbatim = false } = ready
  return { file, args, options: { windowsHide: true, windowsVerbatimArguments: isVerbatim } }
}

function forWindows(program: Program, environment: Environment, cwd: string): Program {
  if (program.isVerbatim) return program
  const find = (name: string) => findProgram(name, environment, cwd, 'win32')
  const file = find(program.file) ?? program.file
  const { args } = program
  if (!/\.(cmd|bat)$/i.test(file) || !fs.existsSync(file)) return { file, args }

  // Going around cmd.exe keeps a prompt whole: it would cut one at the first line break.
  const target = npmShimTarget(fs.readFileSync(file, 'utf8'))
  if (!target) return shellCommand(batchCommandLine(file, args), environment, 'win32')
  const beside = (name: string) => path.join(path.dirname(file), ...name.split('\\'))
  if (!target.needsNode) return { file: beside(target.file), args }
  const node = find(beside('node.exe')) ?? find('node') ?? 'node.exe'
  return { file: node, args: [...target.nodeFlags, beside(target.file), ...args] }
}

/** What one of npm's shims runs, relative to the shim. */
function npmShimTarget(text: string) {
  const call = /(?:"%_prog%"([^"\r\n]*)|^)"%dp0%\\([^"\r\n]+)"\s+%\*/m.exec(text)
  if (!call?.[2]) return undefined
  const [, flags, file] = call
  const needsNode = flags !== undefined
  if (needsNode ? !text.includes('_prog=node"') : !/\.exe$/i.test(file)) return undefined
  return { file, needsNode, nodeFlags: flags?.match(/\S+/g) ?? [] }
}

/** Inside quotes, cmd.exe gives a meaning only to the characters that are refused here. */
function batchCommandLine(file: string, args: string[]): string {
  const words = [file, ...args]
  if (words.some((word) => /["%\r\n]/.test(word))) {
    throw environmentError({ file, ...explained('program.unsafeBatchArgument') })
  }
  // A backslash before the closing quote would escape it.
  return words.map((word) => `"${word.replace(/\\+$/, '$&$&')}"`).join(' ')
}
