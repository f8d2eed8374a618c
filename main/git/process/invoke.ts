import { GitError, simpleGit } from 'simple-git'
import { msg } from '#contract/message'
import type { Environment } from '../../system/environment'
import { ProblemError } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import { durationMessage } from '../../system/text'
import { cryptMergeSettings } from './git-crypt'
import { withGuardedHooks } from './hook-guard'
import { FIXED_SETTINGS, withGitSettings } from './settings'
import { justSpawned } from './spawned'

export interface GitCall {
  folder: string
  environment: Environment
  args: string[]
  input?: string
  deadlineMs?: number
  processes?: ProcessTree
}

export class GitTimeout extends ProblemError {
  constructor(command: string, deadlineMs: number) {
    const message = msg('git.timedOut', { command, duration: durationMessage(deadlineMs) })
    super({ code: 'environment', message })
  }
}

export interface GitResult {
  exitCode: number
  stdout: string
  stderr: string
}

/** Only a hook or a filter that hangs takes this long. */
const DEADLINE_MS = 15 * 60_000
/** A hook may leave a child that holds the pipes open, so these commands also end a while after they exit. */
const RUNS_HOOKS = ['commit', 'merge', 'worktree', 'hook']
const HOOK_OUTPUT_MS = 1000
/** The settings that single commands pass with `-c`. */
const OWN_SETTINGS = [
  'submodule.active',
  'safe.bareRepository',
  'maintenance.auto',
  'core.sparseCheckout',
]
/** These change what a path in an argument matches, or how a diff looks. */
const OVERRULED_VARIABLE = /^GIT_(\w+_PATHSPECS|DIFF_OPTS|EXTERNAL_DIFF)$/

/** Starts one Git process, and gives whatever it answered. */
export async function invoke(call: GitCall): Promise<GitResult> {
  const { folder, args, input, deadlineMs = DEADLINE_MS, processes = new ProcessTree() } = call
  const environment = call.processes?.mark(call.environment) ?? call.environment
  const settings = { ...FIXED_SETTINGS, ...cryptMergeSettings(folder, commandIn(args)) }
  const own = withGitSettings(gitEnvironment(environment), settings)
  const env = withGuardedHooks(folder, commandIn(args), own)
  let result: GitResult | undefined
  const client = simpleGit({
    baseDir: folder,
    strict: true,
    // simple-git leaves stdin open for an empty string, and Git would wait on it for ever.
    input: () => (input === '' ? Buffer.alloc(0) : input),
    completion: { onClose: true, onExit: RUNS_HOOKS.includes(commandIn(args)) && HOOK_OUTPUT_MS },
    // These are the user's own settings, which their hooks and credential helpers rely on.
    allowEnvironment: Object.keys(env),
    allowConfig: [...configKeysIn(environment), ...OWN_SETTINGS],
    // The second allows GIT_CONFIG_PARAMETERS, which only we set: `userEnvironment` drops an inherited one.
    unsafe: { allowAbbreviatedOptions: true, allowUnsafeConfigEnvCount: true },
    errors(error, { exitCode, stdOut, stdErr }) {
      if (error instanceof GitError && 'plugin' in error) return error
      result = { exitCode: exitCode ?? -1, stdout: text(stdOut), stderr: text(stdErr) }
      return undefined
    },
  })
  client.env(env).outputHandler((_command, stdout) => {
    skipSilenceDelay(stdout)
    const child = justSpawned(stdout)
    if (child) processes.adopt(child)
  })
  // simple-git's own abort would signal Git alone, and then wait for pipes that its children hold.
  const deadline = AbortSignal.timeout(deadlineMs)
  try {
    await processes.endOnAbort(deadline, () => client.raw(args))
  } catch (error) {
    throw deadline.aborted ? new GitTimeout(commandIn(args), deadlineMs) : error
  }
  if (!result) throw new Error(`git ${commandIn(args)} gave no result.`)
  return result
}

/** We read Git's messages, and nobody is there to answer a prompt. */
function gitEnvironment(environment: Environment): Environment {
  const kept = Object.entries(environment).filter(([name]) => !OVERRULED_VARIABLE.test(name))
  return { ...Object.fromEntries(kept), LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0' }
}

/** simple-git waits 50 ms more for a command that printed nothing. An empty chunk counts as output. */
function skipSilenceDelay(stdout: NodeJS.ReadableStream): void {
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
