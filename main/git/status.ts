import fs from 'node:fs'
import path from 'node:path'
import { git, nulSeparated, type Checkout } from './core'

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
  return { branch: branch === '(detached)' ? undefined : branch, unmerged, untracked: after('? ') }
}

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  sequencer: 'cherry-pick',
  BISECT_LOG: 'bisect',
}

/** The Git command that has stopped half way in a linked worktree, if a commit would not complete it. */
export function halfDoneCommand(worktree: string): string | undefined {
  const link = fs.readFileSync(path.join(worktree, '.git'), 'utf8')
  const gitFolder = path.resolve(worktree, link.replace(/^gitdir: /, '').trim())
  return Object.entries(OPERATIONS).find(([name]) => fs.existsSync(path.join(gitFolder, name)))?.[1]
}

/** True while a merge, a rebase or the like has conflicts left. It never writes the index. */
export async function hasUnmergedFiles(checkout: Checkout): Promise<boolean> {
  return (await git(checkout, ['ls-files', '--unmerged'])).stdout !== ''
}
