import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { findProgram, userEnvironment } from '../system/environment'
import { stampOfFile } from '../system/files'
import { memoizeLast } from '../system/memo'
import { nulSeparated } from './core'
import { gitFolderOf } from './process/folders'

/**
 * The names at the top of HEAD, and so of a new worktree. Undefined where there is no commit. It is read along with
 * the configuration, which is synchronous and frequent, so Git is asked again only after the index has changed.
 */
export function topLevelNames(root: string): string[] | undefined {
  return namesAt(root, stampOfFile(path.join(gitFolderOf(root), 'index')))
}

const namesAt = memoizeLast((root: string, _indexStamp: string) => {
  const env = userEnvironment()
  const program = findProgram('git', env, root)
  if (!program) return undefined
  const args = ['ls-tree', '--name-only', '-z', 'HEAD']
  const { status, stdout } = spawnSync(program, args, { cwd: root, env, encoding: 'utf8' })
  return status === 0 ? nulSeparated(stdout) : undefined
})
