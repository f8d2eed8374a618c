import fs from 'node:fs'
import path from 'node:path'
import type { TrashEntry } from '#contract/fleet'
import type { ChangeState } from '../apply/change-state'
import { consentItemsOf } from '../apply/consent'
import type { ProjectServices } from '../apply/run-context'
import type { Caller, Runs } from '../apply/runs'
import type { KeptSnapshot } from '../apply/task-records'
import { endLeftovers } from '../apply/task-runner'
import { TaskSnapshots } from '../apply/task-snapshots'
import { openTaskWorktree, repositoryAt } from '../apply/task-worktree'
import type { Checkout } from '../git/core'
import { deleteBranch, isAncestor, readBranch } from '../git/refs'
import { removeWorktree } from '../git/remove-worktree'
import { nestedWork } from '../git/submodules'
import { isWorktree } from '../git/worktree'
import { refusal } from '../system/problem'
import { isDelivered } from './delivered'
import { stopServer } from './dev-server'
import type { Roster } from './roster'
import { runTeardown } from './teardown'

export const DAY_MS = 24 * 3_600_000

/** Removes worktrees, each only after a snapshot has all that it holds, and brings them back. */
export class Trash {
  constructor(
    private readonly services: ProjectServices,
    private readonly runs: Runs,
    private readonly roster: Roster,
  ) {}

  entriesOf(change: ChangeState): TrashEntry[] {
    const { keepDays } = this.services.settings.config
    return change.recordedIds.flatMap((task) => {
      const { removal } = change.record(task)
      if (!removal) return []
      const expiry = new Date(Date.parse(removal.at) + keepDays.snapshots * DAY_MS)
      return {
        change: change.name,
        task,
        name: change.find(task)?.name ?? task,
        branch: removal.branch,
        removedAt: removal.at,
        expiresAt: removal.isMerged ? expiry.toISOString() : null,
      }
    })
  }

  /** With `onlyDelivered`, it refuses work that no other branch has. A dry run only finds what would refuse. */
  remove(
    change: ChangeState,
    id: string,
    caller: Caller,
    { onlyDelivered = false, dryRun = false } = {},
  ): Promise<void> {
    return this.runs.undisturbed(change.name, async (signal) => {
      const { settings, approvals, ports, worktreeQueue } = this.services
      const repository = this.repositoryOf(caller)
      const checkout = { ...repository, folder: change.worktree(id) }
      if (this.runs.find(change.name)?.holds(id))
        throw refusal(`${id} is under way.`, 'Kill it first.')
      if (!holdsWorktree(change, id)) throw refusal(`${id} has no worktree.`)
      if (onlyDelivered && !(await isDelivered(repository, change, id, settings.config)))
        throw refusal(`${id} has work that is not merged.`)
      if (dryRun) return
      if (settings.config.worktree.teardown)
        approvals.require(consentItemsOf(change, settings.config), caller)

      // Nothing may write to it after the snapshot.
      await this.closeTerminals(change, id)
      await stopServer(this.services, change, id)
      await endLeftovers(change.record(id))
      const isMerged = onlyDelivered || (await isDelivered(repository, change, id, settings.config))
      const snapshot = await this.save(repository, change, id)
      const isOurs = !change.spawned?.isGuest
      if (isOurs && isWorktree(checkout.folder)) {
        await assertNoNestedWork(checkout, snapshot)
        await runTeardown(this.services, change, id, repository, signal)
      }
      const branch = change.taskBranch(id)
      const removal = { at: new Date().toISOString(), snapshot: snapshot.id, branch, isMerged }
      change.updateRecord(id, { removal, hasWorktree: false, processTag: null })
      ports.release(change.name, id)
      if (!isOurs) return

      await worktreeQueue.run(() => removeWorktree(repository, checkout.folder))
      if (change.spawned?.ownsBranch !== false) await deleteIfSaved(repository, branch, snapshot)
    })
  }

  restore(change: ChangeState, id: string, caller: Caller): Promise<string> {
    return this.runs.undisturbed(change.name, async () => {
      const { settings, approvals, worktreeQueue } = this.services
      this.assertInTrash(change, id)
      approvals.require(
        consentItemsOf(change, settings.config).filter(({ kind }) => kind === 'copy'),
        caller,
      )
      await openTaskWorktree(
        { repository: this.repositoryOf(caller), change, worktreeQueue },
        id,
        settings.config,
      )
      return change.worktree(id)
    })
  }

  /** For good. A planned task keeps its record, which is the evidence of its merge. */
  delete(change: ChangeState, id: string, caller: Caller): Promise<void> {
    return this.runs.undisturbed(change.name, async () => {
      const { store } = this.services
      this.assertInTrash(change, id)
      const snapshots = new TaskSnapshots(this.repositoryOf(caller), change, id)
      change.updateRecord(id, { removal: null, conversation: null, copied: [], conflicts: [] })
      await snapshots.drop(() => true)
      fs.rmSync(store.scrollback(change.name, id), { force: true })
      if (change.spawned) this.roster.forget(change)
    })
  }

  private assertInTrash(change: ChangeState, id: string): void {
    if (!change.record(id).removal)
      throw refusal(`${id} is not in the trash.`, 'Run `wavedeck trash` to see what is.')
  }

  /** A worktree that was deleted by hand leaves its branch, or else its last snapshot. */
  private async save(repository: Checkout, change: ChangeState, id: string): Promise<KeptSnapshot> {
    const snapshots = new TaskSnapshots(repository, change, id)
    if (isWorktree(change.worktree(id))) return snapshots.take('removal')
    if (fs.existsSync(change.worktree(id)))
      throw refusal(
        `${change.worktree(id)} is no longer a Git worktree, so its files cannot be saved.`,
        'Move them away, and clean up again.',
      )
    const tip = (await readBranch(repository, change.taskBranch(id)))?.commit
    const last = snapshots.all.at(-1)
    if (last && (tip === undefined || tip === last.head)) return last
    return snapshots.takeCommit(tip ?? change.baseRef, 'removal')
  }

  private async closeTerminals({ name }: ChangeState, id: string): Promise<void> {
    const { terminals } = this.services
    const own = terminals.list().filter(({ change, task }) => change === name && task === id)
    await Promise.all(own.map((terminal) => terminals.close(terminal.id)))
  }

  private repositoryOf({ environment }: Caller): Checkout {
    const { store, settings } = this.services
    return repositoryAt(store.root, environment, settings.config)
  }
}

/** Also true after a removal that was cut short, and for an agent that never got its worktree. */
export function holdsWorktree(change: ChangeState, id: string): boolean {
  const { hasWorktree, removal } = change.record(id)
  if (removal) return !change.spawned?.isGuest && isWorktree(change.worktree(id))
  return hasWorktree || change.spawned !== null
}

async function assertNoNestedWork(checkout: Checkout, { commit }: KeptSnapshot): Promise<void> {
  const [nested] = await nestedWork(checkout, commit)
  if (nested === undefined) return
  throw refusal(
    `${nested} is a repository of its own, with work that no snapshot can hold.`,
    `Push that work, or delete ${path.join(checkout.folder, nested)}.`,
  )
}

async function deleteIfSaved(
  repository: Checkout,
  name: string,
  { head }: KeptSnapshot,
): Promise<void> {
  const branch = await readBranch(repository, name)
  if (branch && !branch.checkedOutIn && (await isAncestor(repository, branch.commit, head)))
    await deleteBranch(repository, name, branch.commit)
}
