import fs from 'node:fs'
import path from 'node:path'
import type { Checkout } from '../git/core'
import {
  isBranchName,
  localBranches,
  soleRemoteBranch,
  type LocalBranch,
} from '../git/local-branches'
import { resolveCommit } from '../git/refs'
import { quote } from '../specs/findings'
import { isInside, unlessMissing } from '../system/files'
import { badInput } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import { agentBranch } from '../tasks/branches'
import type { AgentDefinition } from './spawned-agent'

export interface Wishes {
  id: string
  name: string
  base?: string
  branch?: string
  worktree?: string
}

export type StartingPoint = Pick<
  AgentDefinition,
  'base' | 'baseCommit' | 'branch' | 'ownsBranch' | 'worktree' | 'isGuest'
>

/** Where a new agent works, and what it starts from. It changes nothing. */
export async function findStartingPoint(
  store: ProjectStore,
  repository: Checkout,
  wishes: Wishes,
): Promise<StartingPoint> {
  const branches = await localBranches(repository)
  const current = branches.find(({ isCurrent }) => isCurrent)?.name
  const baseTip = await resolveBase(repository, wishes.base ?? 'HEAD', branches)
  const base = wishes.base ?? current ?? baseTip
  const place = { base, worktree: store.agentWorktree(wishes.id), isGuest: false }

  const guestIn = wishes.worktree && findOwnWorktree(store, branches, wishes.worktree)
  if (guestIn) {
    const baseCommit = await resolveBase(repository, `refs/heads/${guestIn.branch}`, branches)
    return {
      base,
      baseCommit,
      branch: guestIn.branch,
      ownsBranch: false,
      worktree: guestIn.folder,
      isGuest: true,
    }
  }

  const branch = wishes.branch ?? agentBranch(wishes.name)
  await assertUsable(repository, branch, branches, { mayExist: wishes.branch !== undefined })
  const isLocal = branches.some(({ name }) => name === branch)
  const remote = isLocal || !wishes.branch ? undefined : await soleRemoteBranch(repository, branch)
  const existing = isLocal ? `refs/heads/${branch}` : remote
  const baseCommit = existing ? await resolveBase(repository, existing, branches) : baseTip
  return { ...place, baseCommit, branch, ownsBranch: existing === undefined }
}

/** The linked worktrees that the user made. */
export function ownWorktrees(
  store: ProjectStore,
  branches: LocalBranch[],
): { folder: string; branch: string }[] {
  return branches.flatMap(({ name, checkedOutIn, isCurrent }) => {
    const folder = checkedOutIn && unlessMissing(() => fs.realpathSync(checkedOutIn))
    return folder && !isCurrent && !isInside(store.folder, folder) ? { folder, branch: name } : []
  })
}

function findOwnWorktree(store: ProjectStore, branches: LocalBranch[], given: string) {
  const folder = unlessMissing(() => fs.realpathSync(path.resolve(store.root, given)))
  const found = ownWorktrees(store, branches).find((each) => each.folder === folder)
  if (found) return found
  throw badInput({
    file: given,
    message:
      folder === store.root
        ? 'This is your own checkout, which no agent works in.'
        : 'This is not a linked worktree of this repository with a branch checked out.',
    remedy: 'Run `git worktree list` to see them, or leave the worktree out to get a new one.',
  })
}

async function resolveBase(
  repository: Checkout,
  base: string,
  branches: LocalBranch[],
): Promise<string> {
  // A local branch comes first, even where a tag has its name or it is ahead of its remote.
  const isLocal = branches.some(({ name }) => name === base)
  const commit = await resolveCommit(repository, isLocal ? `refs/heads/${base}` : base)
  if (commit) return commit
  const remote = await soleRemoteBranch(repository, base)
  const some = branches.slice(0, 8).map(({ name }) => name)
  throw badInput({
    message: `There is no branch or commit ${quote(base)} to start from.`,
    remedy: remote
      ? `Use ${remote.replace('refs/remotes/', '')}.`
      : `Name one, such as ${some.join(', ')}.`,
  })
}

async function assertUsable(
  repository: Checkout,
  branch: string,
  branches: LocalBranch[],
  { mayExist }: { mayExist: boolean },
): Promise<void> {
  if (!(await isBranchName(repository, branch)))
    throw badInput({
      message: `Git does not take ${quote(branch)} as a branch's name.`,
      remedy: 'Choose another.',
    })
  if (/^wavedeck\/(change|task)\//.test(branch))
    throw badInput({
      message: `${branch} belongs to a plan.`,
      remedy: 'Give it as the base, to start from it.',
    })

  const existing = branches.find(({ name }) => name === branch)
  if (existing?.checkedOutIn) {
    throw badInput({
      message: `${branch} is checked out in ${existing.checkedOutIn}.`,
      remedy: existing.isCurrent
        ? 'Give it as the base, to start from it.'
        : 'Name that worktree to work in it, or give the branch as the base.',
    })
  }
  if (existing && !mayExist) {
    throw badInput({
      message: `The branch ${branch} is left from an earlier agent.`,
      remedy: 'Choose another name, or name that branch to go on with it.',
    })
  }
}
