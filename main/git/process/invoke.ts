import { GitError, simpleGit } from 'simple-git'
import type { Environment } from '../../system/environment'

export interface GitCall {
  folder: string
  environment: Environment
  args: string[]
  input?: string
}

export interface GitResult {
  exitCode: number
  stdout: string
  stderr: string
}

/** Only a hook or a filter that hangs takes this long. */
const DEADLINE_MS = 15 * 60_000
/** A hook may leave a child that holds the pipes open, so these commands also end a while after they exit. */
const RUNS_HOOKS = ['commit', 'hook', 'merge', 'worktree']
const HOOK_OUTPUT_MS = 1000
/** A folder's own settings may name a file monitor, which Git would start even for a diff. */
const RUN_NOTHING = ['-c', 'core.fsmonitor=false']
/** With this on, Git refuses to add a file whose line ends it would change, and an agent's work could not be saved. */
const ADD_ANY_FILE = ['-c', 'core.safecrlf=false']
const OWN_SETTINGS = [
  'submodule.active',
  'core.fsmonitor',
  'safe.bareRepository',
  'maintenance.auto',
  'status.showUntrackedFiles',
  'core.safecrlf',
]

/** Starts one Git process, and gives whatever it answered. */
export async function invoke({ folder, environment, args, input }: GitCall): Promise<GitResult> {
  const env = gitEnvironment(environment)
  let result: GitResult | undefined
  const client = simpleGit({
    baseDir: folder,
    strict: true,
    abort: AbortSignal.timeout(DEADLINE_MS),
    // simple-git leaves stdin open for an empty string, and Git would wait on it for ever.
    input: () => (input === '' ? Buffer.alloc(0) : input),
    completion: { onClose: true, onExit: RUNS_HOOKS.includes(commandIn(args)) && HOOK_OUTPUT_MS },
    // These are the user's own settings, which their hooks and credential helpers rely on.
    allowEnvironment: Object.keys(env),
    allowConfig: [...configKeysIn(environment), ...OWN_SETTINGS],
    unsafe: { allowAbbreviatedOptions: true },
    errors(error, { exitCode, stdOut, stdErr }) {
      if (error instanceof GitError && 'plugin' in error) return error
      result = { exitCode: exitCode ?? -1, stdout: text(stdOut), stderr: text(stdErr) }
      return undefined
    },
  })
  await client
    .env(env)
    .outputHandler(skipSilenceDelay)
    .raw([...RUN_NOTHING, ...ADD_ANY_FILE, ...args])
  if (!result) throw new Error(`git ${commandIn(args)} gave no result.`)
  return result
}

/** We read Git's messages, and nobody is there to answer a prompt. */
function gitEnvironment(environment: Environment): Environment {
  return { ...environment, LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0' }
}

/** simple-git waits 50 ms more for a command that printed nothing. An empty chunk counts as output. */
function skipSilenceDelay(_command: string, stdout: NodeJS.ReadableStream): void {
  stdout.once('end', () => stdout.emit('data', Buffer.alloc(0)))
}

/** The first word that is neither one of Git's own options nor a setting. */
export function commandIn(args: string[]): string {
  return args.find((word) => !word.startsWith('-') && !word.includes('=')) ?? ''
}

function configKeysIn(environment: Environment): string[] {
  const entries = Object.entries(environment)
  return entries.filter(([name]) => name.startsWith('GIT_CONFIG_KEY_')).map(([, key]) => key)
}

function text(chunks: Buffer[]): string {
  return Buffer.concat(chunks).toString('utf8')
}
