import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { assertNoClash, findClash } from '../../git/branches/branch-clash'
import type { Checkout } from '../../git/core'
import {
  isBranchName,
  localBranches,
  remoteBranchesUnder,
  soleRemoteBranch,
  type LocalBranch,
} from '../../git/branches/local-branches'
import { resolveCommit } from '../../git/refs'
import { quote } from '../../specs/findings'
import { firstFree } from '../../specs/name-from'
import { isInside, unlessMissing } from '../../system/files'
import { badInput, explained } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'
import { agentBranch, spareName, usualName } from '../../tasks/branches'
import type { AgentDefinition } from '../spawned-agent'

interface StartOptions {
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
  wanted: StartOptions,
): Promise<StartingPoint> {
  const branches = await localBranches(repository)
  const current = branches.find(({ isCurrent }) => isCurrent)?.name
  const baseTip = await resolveBase(repository, wanted.base ?? 'HEAD', branches)
  const base = wanted.base ?? current ?? baseTip
  const place = { base, worktree: store.agentWorktree(wanted.id), isGuest: false }

  const guestIn = wanted.worktree && findOwnWorktree(store, branches, wanted.worktree)
  if (guestIn) {
    const { branch, folder: worktree } = guestIn
    const baseCommit = await resolveBase(repository, `refs/heads/${branch}`, branches)
    return { base, baseCommit, branch, ownsBranch: false, worktree, isGuest: true }
  }

  // A branch that an earlier agent of this name pushed belongs to that agent's pull request.
  const pushed = await remoteBranchesUnder(repository, agentBranch(''))
  const taken = new Set([...pushed, ...branches.map(({ name }) => name)])
  const usual = agentBranch(
    pushed.includes(agentBranch(wanted.name))
      ? firstFree(wanted.name, (name) => !taken.has(agentBranch(name)))
      : wanted.name,
  )
  const branch =
    wanted.branch ?? ((await findClash(repository, [usual])) ? spareName(usual) : usual)
  await assertUsable(repository, branch, branches, { mayExist: wanted.branch !== undefined })
  const isLocal = branches.some(({ name }) => name === branch)
  const remote = isLocal || !wanted.branch ? undefined : await soleRemoteBranch(repository, branch)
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
    message: folder === store.root ? msg('spawn.ownCheckout') : msg('spawn.notAWorktree'),
    remedy: msg('spawn.notAWorktree.remedy'),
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
    message: msg('spawn.noBase', { base: quote(base) }),
    remedy: remote
      ? msg('spawn.useRemote', { branch: remote.replace('refs/remotes/', '') })
      : msg('spawn.nameBase', { some }),
  })
}

async function assertUsable(
  repository: Checkout,
  branch: string,
  branches: LocalBranch[],
  { mayExist }: { mayExist: boolean },
): Promise<void> {
  if (!(await isBranchName(repository, branch)))
    throw badInput(explained('spawn.badBranch', { branch: quote(branch) }))
  if (/^wavedeck\/(change|task)\//.test(usualName(branch)))
    throw badInput({
      message: msg('spawn.planBranch', { branch }),
      remedy: msg('spawn.giveAsBase'),
    })

  await assertNoClash(repository, [branch])
  const existing = branches.find(({ name }) => name === branch)
  if (existing?.checkedOutIn) {
    throw badInput({
      message: msg('spawn.checkedOut', { branch, folder: existing.checkedOutIn }),
      remedy: existing.isCurrent ? msg('spawn.giveAsBase') : msg('spawn.checkedOut.remedy'),
    })
  }
  if (existing && !mayExist) {
    throw badInput(explained('spawn.branchLeft', { branch }))
  }
}
