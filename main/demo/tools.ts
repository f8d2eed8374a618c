import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import { claudeCli } from '../agents/claude/installation'
import { findCli } from '../agents/installation'
import { findProgram, userEnvironment, type Environment } from '../system/environment'
import { errorCode } from '../system/error-code'
import { ProblemError } from '../system/problem'
import { quoteForShell } from '../system/programs/shell'

const SYSTEM_FOLDERS = ['/usr/local/bin', '/usr/bin', '/bin']

/** The programs that the demo runs. */
export interface Tools {
  claude: string
  git: string
  bash: string
}

export function findTools(): Tools {
  if (process.platform === 'win32') {
    throw lacking(msg('demo.unsupported'), msg('demo.unsupported.remedy'))
  }
  return { claude: findClaude(), git: requireProgram('git'), bash: requireProgram('bash') }
}

/** Makes a folder of the tools and `node`, and gives the variables that lead to it. */
export function installTools(tools: Tools, folder: string): Environment {
  fs.mkdirSync(folder, { recursive: true })
  fs.symlinkSync(tools.claude, path.join(folder, 'claude'))
  writeLauncher(path.join(folder, 'git'), tools.git)
  // Electron's binary acts as Node when it is told to, and Node ignores the variable.
  writeLauncher(path.join(folder, 'node'), process.execPath, 'export ELECTRON_RUN_AS_NODE=1')

  const folders = new Set([folder, path.dirname(tools.bash), ...SYSTEM_FOLDERS])
  return { PATH: [...folders].join(path.delimiter), SHELL: tools.bash }
}

/** The packaged app has no copy of its own, and neither has an install without optional packages. */
function findClaude(): string {
  return findOwnClaude() ?? findCli(claudeCli, userEnvironment(), process.cwd())
}

/**
 * The version that was installed with Wavedeck, which the script is known to work with. The program
 * is taken from its system's package, because `claude` is only a placeholder until an install script runs.
 */
function findOwnClaude(): string | undefined {
  const { npmPackage } = claudeCli
  try {
    const manifest = createRequire(__filename).resolve(`${npmPackage}/package.json`)
    return createRequire(manifest).resolve(
      `${npmPackage}-${process.platform}-${process.arch}/claude`,
    )
  } catch (error) {
    if (errorCode(error) !== 'MODULE_NOT_FOUND') throw error
    return undefined
  }
}

function requireProgram(name: string): string {
  const program = findProgram(name, userEnvironment(), process.cwd())
  if (!program)
    throw lacking(msg('demo.programMissing', { name }), msg('demo.programMissing.remedy'))
  return program
}

/** Not a link, because a program may look for its own files beside the name that it was run by. */
function writeLauncher(file: string, program: string, ...preamble: string[]): void {
  const lines = ['#!/bin/sh', ...preamble, `exec ${quoteForShell(program)} "$@"`, '']
  fs.writeFileSync(file, lines.join('\n'), { mode: 0o755 })
}

function lacking(message: Message, remedy: Message): ProblemError {
  return new ProblemError({ code: 'environment', message, remedy })
}
