import { createHash } from 'node:crypto'
import path from 'node:path'
import type { Environment } from '../system/environment'
import { claudeHome } from './claude/own-settings'
import { codexHome } from './codex/config'
import { geminiHome } from './gemini/user-settings'
import { homeOf } from './sandbox/boundary'

/** Where agents of the Agent Client Protocol keep their sessions by default, in the home folder. */
const IN_HOME = [
  '.cline/data/tasks',
  '.copilot/session-state',
  '.copilot/session-store.db',
  '.factory/sessions',
  '.kimi/sessions',
  '.kiro/sessions',
  '.pi/agent/sessions',
  '.vibe/logs/session',
]
/** The same, in the folder that `XDG_DATA_HOME` names. */
const IN_DATA_HOME = ['amp/threads', 'goose/sessions', 'opencode']

/**
 * The paths where agents' programs record what was written in these worktrees. For a program that
 * does not file its sessions by worktree, that is all its sessions.
 */
export function transcriptPaths(worktrees: string[], environment: Environment): string[] {
  const home = homeOf(environment)
  const dataHome = environment.XDG_DATA_HOME || path.join(home, '.local', 'share')
  const claude = claudeHome(environment)
  const qwen = qwenRuntimeFolder(environment, home)
  return [
    ...worktrees.flatMap((worktree) => {
      const slug = worktree.replace(/[^a-zA-Z0-9]/g, '-')
      const digest = createHash('sha256').update(worktree).digest('hex')
      return [
        path.join(claude, 'projects', slug),
        path.join(qwen, 'projects', slug),
        path.join(qwen, 'tmp', digest),
        path.join(qwen, 'history', digest),
      ]
    }),
    path.join(claude, 'file-history'),
    path.join(qwen, 'debug'),
    path.join(codexHome(environment), 'sessions'),
    ...['tmp', 'history'].map((name) => path.join(geminiHome(environment), '.gemini', name)),
    ...IN_HOME.map((name) => path.join(home, name)),
    ...IN_DATA_HOME.map((name) => path.join(dataHome, name)),
  ]
}

function qwenRuntimeFolder({ QWEN_RUNTIME_DIR, QWEN_HOME }: Environment, home: string): string {
  const chosen = QWEN_RUNTIME_DIR || QWEN_HOME || '.qwen'
  return path.resolve(home, chosen.replace(/^~(\/|$)/, ''))
}
