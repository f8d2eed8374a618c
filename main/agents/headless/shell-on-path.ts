import fs from 'node:fs'
import path from 'node:path'
import { parseEnv } from 'node:util'
import type { Environment } from '../../system/environment'
import { writeFileAtomic } from '../../system/files'
import { quoteForShell } from '../../system/programs/shell'
import type { TurnRequest } from './cli'
import type { Confinement } from './confinement'
import { enclosedShellIn, writeEnclosedShell } from './enclosed-shell'

const DOTENV_NAME = /^\s*(?:export\s+)?([\w.-]+)\s*[=:]/gm

interface ShellOptions {
  settingsFolder: string
  /** A shell test of the variable that holds a script, which tells the agent's commands from its hooks. By default, all go inside. */
  isCommand?: (script: string) => string
}

/**
 * The variables that make Gemini CLI, and the programs made from it, run their commands in the sandbox. They take
 * the first `bash` on the PATH, and no setting changes that.
 */
export function shellOnPath(
  request: TurnRequest,
  confinement: Confinement,
  { settingsFolder, isCommand }: ShellOptions,
): Environment {
  const { cwd, folder, environment } = request
  // Only what exists can be kept read-only, and Git overlooks an empty folder.
  fs.mkdirSync(path.join(cwd, settingsFolder), { recursive: true })
  const shell = enclosedShellIn(folder)
  const dotenv = outrankDotenv(request, confinement)
  const blank = Object.keys(dotenv).filter((name) => !dotenv[name] && /^[a-z_]\w*$/i.test(name))
  const { PATH = '', BASH_ENV } = environment
  writeEnclosedShell(request, confinement, [
    `${isCommand?.('2') ?? '[ "$1" = -c ]'} || exec "$real" "$@"`,
    // A command's own `bash` is the real one.
    `unset BASH_ENV ${blank.join(' ')}`,
    `export PATH=${quoteForShell(PATH)}`,
    ...(BASH_ENV ? [`export BASH_ENV=${quoteForShell(BASH_ENV)}`] : []),
  ])

  // A script that starts the agent may put the real shell first again. That reads this file, and hands over.
  const startFile = path.join(folder, 'sandbox', 'bash-env')
  const handOver = `exec ${quoteForShell(shell)} -c "$BASH_EXECUTION_STRING"`
  const isHandedOver = isCommand?.('BASH_EXECUTION_STRING') ?? '[ -n "$BASH_EXECUTION_STRING" ]'
  const lines = [
    `if ${isHandedOver}; then ${handOver}; fi`,
    ...(BASH_ENV ? [`. ${quoteForShell(BASH_ENV)}`] : []),
    '',
  ]
  writeFileAtomic(startFile, lines.join('\n'), { durable: false })

  return {
    ...dotenv,
    ...confinement.variables,
    PATH: [path.dirname(shell), PATH].join(path.delimiter),
    BASH_ENV: startFile,
  }
}

/**
 * The agent takes every variable that it lacks from the worktree's `.env`, which a command can write. So it
 * gets each of them in advance: as in the user's checkout, or else empty.
 */
function outrankDotenv({ cwd, environment }: TurnRequest, { policy }: Confinement): Environment {
  const read = (folder: string) => {
    const file = path.join(folder, '.env')
    return fs.existsSync(file) && fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : ''
  }
  const users = new Map(Object.entries(parseEnv(read(policy.root))))
  const names = [...read(cwd).matchAll(DOTENV_NAME)].flatMap(([, name]) => name ?? [])
  return Object.fromEntries(
    names
      .filter((name) => !Object.hasOwn(environment, name))
      .map((name) => [name, users.get(name) ?? '']),
  )
}
