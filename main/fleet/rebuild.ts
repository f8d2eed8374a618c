import fs from 'node:fs'
import path from 'node:path'
import { SPAWNED_PREFIX } from '#contract/fleet'
import type { ChangeState } from '../apply/change-state'
import type { ProjectServices } from '../apply/run-context'
import type { Spawned } from '../apply/spawned-home'
import type { KeptSnapshot, Landing, TaskRecord } from '../apply/task-records'
import { SNAPSHOT_REFS } from '../apply/task-snapshots'
import { CLAUDE_FILES, filesToCopy } from '../apply/task-worktree'
import { agentBranch } from '../apply/branches'
import { gitLine, type Checkout } from '../git/core'
import { resolveCommit } from '../git/refs'
import { SNAPSHOT_SUBJECT } from '../git/snapshot'
import { isWorktree } from '../git/worktree'
import type { Config } from '../specs/config'

/** What Git knows of a task whose record is lost: enough that no work is lost, run again or merged twice. */
export async function rebuildRecord(
  repository: Checkout,
  change: ChangeState,
  id: string,
  config: Config,
): Promise<Partial<TaskRecord>> {
  const snapshots = await readSnapshots(repository, `${change.name}/${id}`)
  const hasWorktree = isWorktree(change.worktree(id))
  const last = snapshots.at(-1)
  const landing = change.spawned ? null : await findMerge(repository, change, id, last)
  const branch = change.taskBranch(id)
  return {
    hasWorktree,
    snapshots,
    landing,
    merged: change.find(id)?.status === 'completed' ? landing : null,
    attempts: snapshots.length,
    // Whatever may have been copied must still stay out of every commit.
    copied: [...(await filesToCopy(repository, config)), ...CLAUDE_FILES],
    removal:
      !hasWorktree && last ? { at: last.at, snapshot: last.id, branch, isMerged: false } : null,
  }
}

/** The same for a spawned agent's own file. Its prompt is still in its task file. */
export async function rebuildSpawned(
  { store }: ProjectServices,
  repository: Checkout,
  id: string,
): Promise<Spawned> {
  const worktree = store.agentWorktree(id)
  const [first] = await readSnapshots(repository, `${SPAWNED_PREFIX}${id}/${id}`)
  const currentBranch = (folder: string) =>
    gitLine({ ...repository, folder }, ['branch', '--show-current'])
  const baseCommit = first?.head ?? (await resolveCommit(repository, 'HEAD')) ?? ''
  const taskFile = path.join(worktree, '.wavedeck', 'task.md')
  const brief = fs.existsSync(taskFile) ? fs.readFileSync(taskFile, 'utf8') : ''
  return {
    version: 1,
    id,
    name: id,
    prompt:
      /^## What the user asked for\s+(.+)\s+^## How your work is judged/ms
        .exec(brief)?.[1]
        ?.trim() ?? id,
    base: (await currentBranch(repository.folder)) || baseCommit,
    baseCommit,
    branch: (isWorktree(worktree) && (await currentBranch(worktree))) || agentBranch(id),
    ownsBranch: false,
    worktree,
    isGuest: false,
    agent: null,
    profile: null,
    createdAt: first?.at ?? new Date().toISOString(),
    status: 'pending',
  }
}

async function readSnapshots(repository: Checkout, task: string): Promise<KeptSnapshot[]> {
  const format =
    '--format=%(refname:lstrip=-1)%00%(objectname)%00%(parent)%00%(committerdate:unix)%00%(subject)'
  const lines = await gitLine(repository, [
    'for-each-ref',
    '--sort=version:refname',
    format,
    `${SNAPSHOT_REFS}/${task}/`,
  ])
  return lines
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [id, commit = '', parent = '', seconds, subject] = line.split('\0')
      const at = new Date(Number(seconds) * 1000).toISOString()
      return {
        id: Number(id),
        at,
        cause: 'turn',
        note: '',
        commit,
        head: subject === SNAPSHOT_SUBJECT ? parent : commit,
      }
    })
}

/** The merge of the task's newest work, by the trailer that every merge carries. */
async function findMerge(
  repository: Checkout,
  change: ChangeState,
  id: string,
  last: KeptSnapshot | undefined,
): Promise<Landing | null> {
  const format = '--format=%H %P %(trailers:key=Wavedeck-Task,valueonly,separator=%x2C)'
  const lines = await gitLine(
    repository,
    ['log', '--first-parent', '--merges', format, change.baseRef, '--'],
    { accept: [128] },
  )
  const merges = lines.split('\n').map((line) => line.split(' '))
  const [commit, , head] = merges.find((fields) => fields[3] === id) ?? []
  return commit && head && head === (last?.head ?? head) ? { commit, head, override: null } : null
}
