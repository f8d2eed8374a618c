import fs from 'node:fs'
import path from 'node:path'
import { commonFolderOf, gitFolderOf } from '../../git/process/folders'

/** What a command in a linked worktree may and may not write of the repository that it shares. */
export interface GitPaths {
  writable: string[]
  /** Closed, except for what `writable` names inside. */
  readOnly: string[]
  locked: string[]
  /** Where the refs that Git has packed would lie as files. */
  packed: string[]
}

/** Files that come and go, such as `MERGE_HEAD`, are left out: on Linux, locking a missing path creates it. */
const USERS_GIT_FILES = [
  ...['HEAD', 'index', 'config', 'packed-refs', 'hooks', 'info', 'modules', 'git-crypt'],
  ...['reftable', 'objects/pack', 'objects/info'],
]
/** Git outside the sandbox trusts these to say where the worktree's settings and hooks are. */
const POINTERS = ['commondir', 'gitdir']

/**
 * Git locks a branch with a file beside it, so committing to `branch` takes its whole folder of refs.
 * Only name a branch whose folder holds none of the user's.
 */
export function gitPaths(worktree: string, branch: string | undefined): GitPaths {
  const [own, common] = [gitFolderOf(worktree), commonFolderOf(worktree)]
  const inCommon = (names: string[]) => names.map((name) => path.join(common, name))
  if (own === common) return { writable: [], readOnly: [], locked: [own], packed: [] }

  // While there is no such file, it could be made with branches of any name.
  const packedRefs = path.join(common, 'packed-refs')
  const hasRefFiles = !fs.existsSync(path.join(common, 'reftable'))
  if (hasRefFiles && !fs.existsSync(packedRefs)) fs.appendFileSync(packedRefs, '')
  const heads = branch && path.posix.dirname(`refs/heads/${branch}`)
  const refs = ['refs/wavedeck/stashes', ...(heads ? [heads, `logs/${heads}`] : [])]
  const packed = hasRefFiles ? fs.readFileSync(packedRefs, 'utf8').match(/(?<= )refs\/.+/g) : []
  return {
    writable: [
      own,
      ...inCommon(['objects', 'lfs']).filter((folder) => fs.existsSync(folder)),
      ...inCommon(hasRefFiles ? refs : []),
    ],
    readOnly: inCommon(['refs', 'logs']),
    locked: [
      ...inCommon(USERS_GIT_FILES).filter((file) => fs.existsSync(file)),
      ...[...POINTERS, 'config.worktree'].map((name) => path.join(own, name)),
      path.join(worktree, '.git'),
    ],
    packed: inCommon(packed ?? []),
  }
}
