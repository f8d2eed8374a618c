import type { Checkout } from '../git/core'
import { findIgnored } from '../git/ls-files'
import { readBranch } from '../git/refs'
import { reviveBranch } from '../git/repair'
import { restoreFiles } from '../git/snapshot'
import { updateSubmodules } from '../git/submodules'
import { addWorktree, isWorktree, type HookResult, type WorktreeStart } from '../git/worktree'
import type { Config } from '../specs/config'
import type { Environment } from '../system/environment'
import { refusal } from '../system/problem'
import type { ChangeState } from './change-state'
import { copyMissing } from './copied-files'
import type { RunContext } from './run-context'
import { TaskSnapshots } from './task-snapshots'

type Site = Pick<RunContext, 'repository' | 'change' | 'worktreeQueue' | 'adoptSpare'>

/** Git ignores these, and without them an agent would lack the user's own rules and permissions. */
export const CLAUDE_FILES = ['.claude/settings.local.json', 'CLAUDE.local.md']

/** The user's checkout, with the environment that the configuration asks for. */
export function repositoryAt(
  root: string,
  environment: Environment,
  { worktree }: Config,
): Checkout {
  const lfs: Environment = worktree.lfs ? {} : { GIT_LFS_SKIP_SMUDGE: '1' }
  return { folder: root, environment: { ...environment, ...lfs } }
}

/** What `worktree.copy` and `.worktreeinclude` name. */
export async function filesToCopy(repository: Checkout, { worktree }: Config): Promise<string[]> {
  return [...worktree.copy, ...(await findIgnored(repository, worktree.include))]
}

/** Makes a task's worktree, brings it back from the trash, or goes on with the one that is there. Gives what a Git hook said. */
export async function openTaskWorktree(
  site: Site,
  id: string,
  config: Config,
): Promise<string | undefined> {
  const { repository, change } = site
  const checkout = { ...repository, folder: change.worktree(id) }
  const { removal, hasSubmodules, hasWorktree } = change.record(id)
  const isNew = !isWorktree(checkout.folder)
  if (isNew && change.spawned?.isGuest) {
    throw refusal(
      `The worktree ${checkout.folder} is gone.`,
      `Spawn a new agent with \`--branch ${change.branch}\`.`,
    )
  }

  const hook =
    removal && !change.spawned?.isGuest
      ? await restore(site, id)
      : isNew
        ? await create(site, id)
        : undefined
  // Only once, since it would undo what the agent has checked out in them.
  if (config.worktree.submodules && (isNew || !hasSubmodules) && !change.spawned?.isGuest)
    await updateSubmodules(checkout)
  const isRevived =
    !isNew &&
    (await reviveBranch(checkout, change.record(id).snapshots.at(-1)?.head ?? change.baseRef))
  const files = [...(await filesToCopy(repository, config)), ...CLAUDE_FILES]
  // Each is noted before it is there, so that no crash leaves a secret that would be committed.
  await copyMissing(repository.folder, checkout.folder, files, (entries) =>
    change.updateRecord(id, { copied: [...new Set([...change.record(id).copied, ...entries])] }),
  )
  const opened = { hasWorktree: true, removal: null, hasSubmodules: config.worktree.submodules }
  // A new one holds no work before its agent's start is recorded, which saves this too.
  if (isNew && !hasWorktree && !removal) change.noteRecord(id, opened)
  else change.updateRecord(id, opened)
  if (isRevived) return 'Its branch had been deleted, and is back where it was.'
  if (isNew && hasWorktree && !removal)
    return 'Its worktree had been deleted, and is made again from its branch and last snapshot.'
  return hook?.output || hook?.failed ? describeHook(hook) : undefined
}

async function create(site: Site, id: string): Promise<HookResult | undefined> {
  const { repository, change } = site
  const branch = change.taskBranch(id)
  if (await site.adoptSpare?.(id)) return undefined
  // With its worktree deleted by hand, or its branch too, the last snapshot still has its work.
  const last = change.record(id).snapshots.at(-1)
  // A new task hardly ever has a branch, and Git refuses if it does.
  const first = last
    ? undefined
    : await add(site, id, { branch, createAt: change.baseRef }).catch(() => undefined)
  if (first) return first
  const tip = (await readBranch(repository, branch))?.commit
  const hook = await add(
    site,
    id,
    tip ? { branch } : { branch, createAt: last?.head ?? change.baseRef },
  )
  if (last && last.commit !== last.head && (tip ?? last.head) === last.head)
    await restoreFiles({ ...repository, folder: change.worktree(id) }, last, [])
  return hook
}

/** The record says "removed" until every file is back, so a restore that was cut short is done again. */
async function restore(site: Site, id: string): Promise<HookResult | undefined> {
  const { repository, change } = site
  const { removal, copied } = change.record(id)
  if (!removal) return undefined
  const snapshots = new TaskSnapshots(repository, change, id)
  const snapshot = snapshots.get(removal.snapshot)
  const folder = change.worktree(id)

  let hook: HookResult | undefined
  if (isWorktree(folder)) await snapshots.take('rewind')
  else {
    const start = await startAt(repository, removal.branch, snapshot.head)
    change.updateSpawned(start.createAt ? { branch: start.branch, ownsBranch: true } : {})
    hook = await add(site, id, start)
  }
  await restoreFiles({ ...repository, folder }, snapshot, copied)
  return hook
}

/** A branch that has moved on or is in use is left alone, and the work comes back beside it. */
async function startAt(
  repository: Checkout,
  name: string,
  commit: string,
): Promise<{ branch: string; createAt?: string }> {
  for (let count = 0; ; count++) {
    const branch = count === 0 ? name : `${name}-restored${count > 1 ? `-${count}` : ''}`
    const existing = await readBranch(repository, branch)
    if (!existing) return { branch, createAt: commit }
    if (existing.commit === commit && !existing.checkedOutIn) return { branch }
  }
}

function add(
  { repository, change, worktreeQueue }: Site,
  id: string,
  start: WorktreeStart,
): Promise<HookResult> {
  return worktreeQueue.run(() => addWorktree(repository, change.worktree(id), start))
}

/** What a task's agent, checks and scripts are told. */
export function taskVariables(change: ChangeState, id: string, port: number): Environment {
  return { WAVEDECK_CHANGE: change.name, WAVEDECK_TASK_ID: id, WAVEDECK_PORT: String(port) }
}

function describeHook({ output, failed }: HookResult): string {
  return `${failed ? 'The worktree is ready, but a Git hook failed.' : 'A Git hook says:'}\n${output}`
}
