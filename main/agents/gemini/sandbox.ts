import fs from 'node:fs'
import path from 'node:path'
import { parseEnv } from 'node:util'
import type { Environment } from '../../system/environment'
import { writeFileAtomic } from '../../system/files'
import { quoteForShell } from '../../system/programs/shell'
import type { TurnRequest } from '../headless/cli'
import type { Confinement } from '../headless/confinement'
import { enclosedShellIn, writeEnclosedShell } from '../headless/enclosed-shell'

export const SETTINGS_FOLDER = '.gemini'

/** Its hooks and MCP servers may start through `bash` too. Either of these signs marks the shell tool. */
const isFromShellTool = (script: string) =>
  `{ [ -n "$GEMINI_CLI_IN_SHELL" ] || [ "\${${script}#shopt -u }" != "$${script}" ]; }`
const DOTENV_NAME = /^\s*(?:export\s+)?([\w.-]+)\s*[=:]/gm

/** Makes Gemini CLI run its commands in the sandbox. It takes the first `bash` on its PATH, and no setting changes that. */
export function sandboxVariables(request: TurnRequest, confinement: Confinement): Environment {
  const { cwd, folder, environment } = request
  // Only what exists can be kept read-only, and Git overlooks an empty folder.
  fs.mkdirSync(path.join(cwd, SETTINGS_FOLDER), { recursive: true })
  const shell = enclosedShellIn(folder)
  const dotenv = outrankDotenv(request, confinement)
  const blank = Object.keys(dotenv).filter((name) => !dotenv[name] && /^[a-z_]\w*$/i.test(name))
  const { PATH = '', BASH_ENV } = environment
  writeEnclosedShell(request, confinement, [
    `${isFromShellTool('2')} || exec "$real" "$@"`,
    // A command's own `bash` is the real one.
    `unset BASH_ENV ${blank.join(' ')}`,
    `export PATH=${quoteForShell(PATH)}`,
    ...(BASH_ENV ? [`export BASH_ENV=${quoteForShell(BASH_ENV)}`] : []),
  ])

  // A script that starts Gemini CLI may put the real shell first again. That reads this file, and hands over.
  const startFile = path.join(folder, 'sandbox', 'bash-env')
  const handOver = `exec ${quoteForShell(shell)} -c "$BASH_EXECUTION_STRING"`
  const lines = [
    `if ${isFromShellTool('BASH_EXECUTION_STRING')}; then ${handOver}; fi`,
    ...(BASH_ENV ? [`. ${quoteForShell(BASH_ENV)}`] : []),
    '',
  ]
  writeFileAtomic(startFile, lines.join('\n'), { durable: false })

  return {
    ...dotenv,
    ...confinement.variables,
    PATH: [path.dirname(shell), PATH].join(path.delimiter),
    BASH_ENV: startFile,
    // Its own sandbox would start it again, in a container that has neither of those.
    GEMINI_SANDBOX: 'false',
    // Wavedeck itself may have been started by that tool.
    GEMINI_CLI_IN_SHELL: '',
  }
}

/**
 * Gemini CLI takes every variable that it lacks from the worktree's `.env`, which a command can write. So it
 * gets each of them in advance: as in the user's checkout, or else empty.
 */
function outrankDotenv({ cwd, environment }: TurnRequest, { root }: Confinement): Environment {
  const read = (folder: string) => {
    const file = path.join(folder, '.env')
    return fs.existsSync(file) && fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : ''
  }
  const users = new Map(Object.entries(parseEnv(read(root))))
  const names = [...read(cwd).matchAll(DOTENV_NAME)].flatMap(([, name]) => name ?? [])
  return Object.fromEntries(
    names
      .filter((name) => !Object.hasOwn(environment, name))
      .map((name) => [name, users.get(name) ?? '']),
  )
}
