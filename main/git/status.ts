import fs from 'node:fs'
import path from 'node:path'
import { git, nulSeparated, type Checkout } from './core'
import { gitFolderOf } from './process/folders'

/** Whether a tracked file outside `ignoring` differs from HEAD. */
export async function hasUncommittedEdits(checkout: Checkout, ignoring: string): Promise<boolean> {
  const status = ['--no-optional-locks', 'status', '--porcelain', '--untracked-files=no']
  return (await git(checkout, [...status, '--', '.', `:(exclude)${ignoring}`])).stdout !== ''
}

export interface Unmerged {
  path: string
  /** The two sides' versions. Null for a side that has no such file. */
  ours: string | null
  theirs: string | null
}

export interface WorkingState {
  /** Undefined where HEAD is detached. */
  branch: string | undefined
  head: string | undefined
  /** Whether the index differs from HEAD. */
  hasStaged: boolean
  unmerged: Unmerged[]
  /** Files that are neither tracked nor ignored. A repository of its own is one entry, ending in a slash. */
  untracked: string[]
}

export async function readWorkingState(checkout: Checkout): Promise<WorkingState> {
  const flags = [
    '--porcelain=v2',
    '-z',
    '--branch',
    '--no-ahead-behind',
    '--no-renames',
    '--untracked-files=all',
  ]
  const entries = nulSeparated(
    (await git(checkout, ['--no-optional-locks', 'status', ...flags])).stdout,
  )
  const after = (prefix: string) =>
    entries.filter((entry) => entry.startsWith(prefix)).map((entry) => entry.slice(prefix.length))
  const side = (id = '') => (/^0+$/.test(id) ? null : id)
  const unmerged = after('u ').map((entry) => {
    const fields = entry.split(' ')
    return { path: fields.slice(9).join(' '), ours: side(fields[7]), theirs: side(fields[8]) }
  })
  const [branch] = after('# branch.head ')
  return {
    branch: branch === '(detached)' ? undefined : branch,
    head: after('# branch.oid ')[0],
    hasStaged: entries.some((entry) => /^(1 [^.]|1 \.A|u )/.test(entry)),
    unmerged,
    untracked: after('? '),
  }
}

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  sequencer: 'cherry-pick',
  BISECT_LOG: 'bisect',
}

/** The Git command that has stopped half way in a linked worktree, if a commit would not complete it. */
export function halfDoneCommand(worktree: string): string | undefined {
  const gitFolder = gitFolderOf(worktree)
  return Object.entries(OPERATIONS).find(([name]) => fs.existsSync(path.join(gitFolder, name)))?.[1]
}

/** Forgets a command that has stopped half way, and puts HEAD on the branch. No file changes. */
export async function abandon(checkout: Checkout, command: string, branch: string): Promise<void> {
  await git(checkout, command === 'bisect' ? ['bisect', 'reset', 'HEAD'] : [command, '--quit'], {
    accept: 'any',
  })
  await git(checkout, ['symbolic-ref', 'HEAD', `refs/heads/${branch}`])
}

/** True while a merge, a rebase or the like has conflicts left. It never writes the index. */
export async function hasUnmergedFiles(checkout: Checkout): Promise<boolean> {
  return (await git(checkout, ['ls-files', '--unmerged'])).stdout !== ''
}
