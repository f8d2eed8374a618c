import fs from 'node:fs'
import path from 'node:path'
import type { TrashEntry } from '#contract/fleet'
import { msg } from '#contract/message'
import { consentItemsOf, type Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import type { Checkout } from '../git/core'
import { deleteBranch, isAncestor, readBranch } from '../git/refs'
import { nestedWork } from '../git/worktrees/submodules'
import { isWorktree } from '../git/worktrees/worktree'
import { refusal } from '../system/problem'
import type { Job, JobGroup } from '../tasks/job'
import { endLeftovers } from '../tasks/processes'
import { isContested } from '../tasks/second-opinions'
import type { KeptSnapshot } from '../tasks/state'
import { findUnsaved, KeptFiles } from '../worktrees/kept-files'
import { Bundles } from '../worktrees/secrets/bundles'
import { Snapshots } from '../worktrees/snapshots'
import { hasRewoundWork, isDelivered } from './delivered'
import { stopServer } from './dev-server'
import type { Roster } from './roster'
import { runTeardown } from './teardown'

export const DAY_MS = 24 * 3_600_000

const CONCURRENCY = 4

interface RemoveOptions {
  onlyDelivered?: boolean
  dryRun?: boolean
}

/** Removes worktrees, each only after a snapshot has all that it holds, and brings them back. */
export class Trash {
  constructor(
    private readonly services: Pick<
      RunServices,
      'settings' | 'approvals' | 'worktrees' | 'terminals'
    >,
    private readonly runs: Runs,
    private readonly roster: Roster,
  ) {}

  entriesOf(group: JobGroup): TrashEntry[] {
    return group.recordedJobs.flatMap((job) => {
      const { removal } = job.state.worktree
      if (!removal) return []
      group.reload()
      const name = group.find(job.id)?.name ?? job.id
      return {
        ...job.address,
        name,
        branch: removal.branch,
        removedAt: removal.at,
        expiresAt: this.expiryOf(job),
      }
    })
  }

  /** Null unless it is in the trash, and another branch has all its work. */
  expiryOf({ state }: Job): string | null {
    const { removal } = state.worktree
    const keepMs = this.services.settings.config.keepDays.snapshots * DAY_MS
    return removal?.isMerged ? new Date(Date.parse(removal.at) + keepMs).toISOString() : null
  }

  /** With `onlyDelivered`, it refuses work that no other branch has. A dry run only finds what would refuse. */
  remove(job: Job, caller: Caller, options: RemoveOptions = {}): Promise<void> {
    return this.runs.withStartsHeld(job.group, (signal) =>
      this.removeNow(job, caller, options, signal),
    )
  }

  /** Removes jobs of one group, a few at a time, and gives each one's outcome. */
  async removeAll(
    jobs: Job[],
    caller: Caller,
    options: RemoveOptions,
  ): Promise<PromiseSettledResult<void>[]> {
    // Nothing says that two teardowns may run at once.
    const size = this.services.settings.config.worktree.teardown ? 1 : CONCURRENCY
    const results: PromiseSettledResult<void>[] = []
    for (let first; (first = jobs[results.length]);) {
      const some = jobs.slice(results.length, results.length + size)
      const remove = (signal: AbortSignal) =>
        Promise.allSettled(some.map((job) => this.removeNow(job, caller, options, signal)))
      results.push(...(await this.runs.withStartsHeld(first.group, remove)))
    }
    return results
  }

  private async removeNow(
    job: Job,
    caller: Caller,
    { onlyDelivered = false, dryRun = false }: RemoveOptions,
    signal: AbortSignal,
  ): Promise<void> {
    const { settings, approvals, worktrees, terminals } = this.services
    const { id, address } = job
    const { worktree: folder, branch, isGuest, ownsBranch } = job.place
    const repository = worktrees.repositoryFor(caller)
    // A candidate that has passed is at rest, but the comparison still needs it.
    if (this.runs.includes(job) || (isInPlay(job) && this.runs.includes(job.owner)))
      throw refusal(msg('task.underWay', { task: id }), msg('cleanup.killFirst'))
    if (!holdsWorktree(job)) throw refusal(msg('worktree.none', { id }))
    if (onlyDelivered && !(await isDelivered(repository, job, settings.config)))
      throw refusal(msg('cleanup.notMerged', { id }))
    if (dryRun) return
    for (const side of job.sides.filter(holdsWorktree))
      await this.removeNow(side, caller, {}, signal)
    if (settings.config.worktree.teardown)
      approvals.require(consentItemsOf(job.group, settings.config), caller)

    // Nothing may write to it after the snapshot.
    const own = terminals
      .list()
      .filter(({ change, task }) => change === address.change && task === id)
    await Promise.all(own.map((terminal) => terminals.close(terminal.id)))
    await stopServer(this.services, job)
    await endLeftovers(job)

    const isDone = onlyDelivered || (await isDelivered(repository, job, settings.config))
    await new Bundles(repository, job).load()
    const snapshot = await save(repository, job, new Snapshots(repository, job, settings))
    const isOurs = !isGuest && isWorktree(folder)
    const unsaved = () => findUnsaved(job, repository, snapshot.commit)
    // What was rewound, and what Git ignores, is in no branch, so its trash must not expire.
    const isMerged =
      isDone && !(await hasRewoundWork(repository, job)) && !(isOurs && (await unsaved()).hasWork)
    if (isOurs) {
      await assertNoNestedWork({ ...repository, folder }, snapshot)
      await runTeardown(this.services, job, repository, signal)
    }
    job.dispatch({ type: 'trashed', removal: { snapshot: snapshot.id, branch, isMerged } })
    worktrees.ports.release(job)
    if (isGuest) return
    if (isOurs) new KeptFiles(job, 'trash').takeOut((await unsaved()).files)
    await worktrees.remove(repository, folder)
    // Git looks into every worktree for the branch, and fails on one that is half removed.
    if (ownsBranch) await worktrees.queue.run(() => deleteIfSaved(repository, branch, snapshot))
  }

  restore(job: Job, caller: Caller): Promise<string> {
    return this.runs.withStartsHeld(job.group, async () => {
      const { settings, approvals, worktrees } = this.services
      assertInTrash(job)
      approvals.require(
        consentItemsOf(job.group, settings.config).filter(({ kind }) => kind === 'copy'),
        caller,
      )
      await worktrees.open(job, worktrees.repositoryFor(caller))
      return job.place.worktree
    })
  }

  /** Deletes permanently. A planned task keeps its state, which is the evidence of its merge. */
  delete(job: Job, caller: Caller): Promise<void> {
    return this.runs.withStartsHeld(job.group, async (signal) => {
      assertInTrash(job)
      // A spawned agent is forgotten whole, so nothing could find its candidates again.
      const sides =
        job === job.group.branchOwner ? job.sides.filter(({ isAdopted }) => !isAdopted) : []
      for (const side of sides.filter(holdsWorktree)) await this.removeNow(side, caller, {}, signal)
      const repository = this.services.worktrees.repositoryFor(caller)
      for (const each of [...sides, job]) {
        each.dispatch({ type: 'purged' })
        await new Snapshots(repository, each, this.services.settings).drop(() => true)
        new Bundles(repository, each).deleteAll()
        new KeptFiles(each, 'trash').delete()
        fs.rmSync(each.scrollback, { force: true })
      }
      if (!job.parent) this.roster.forget(job.group)
    })
  }
}

/** Also true after a removal that was cut short, and for a spawned agent that never got its worktree. */
export function holdsWorktree({ state, place, destination, parent, isAdopted }: Job): boolean {
  const { exists, removal } = state.worktree
  if (isAdopted) return false
  if (removal) return !place.isGuest && isWorktree(place.worktree)
  return exists || (destination.kind === 'own' && !parent)
}

function isInPlay({ parent, entrant }: Job): boolean {
  return parent !== undefined && entrant?.isInPlay === true && isContested(parent)
}

function assertInTrash({ id, state, isAdopted }: Job): void {
  if (!state.worktree.removal || isAdopted)
    throw refusal(msg('trash.absent', { id }), msg('trash.absent.remedy'))
}

/** A worktree that was deleted by hand leaves its branch, or else its last snapshot. */
async function save(repository: Checkout, job: Job, snapshots: Snapshots): Promise<KeptSnapshot> {
  const { worktree, branch, base } = job.place
  if (isWorktree(worktree)) return snapshots.take('removal')
  if (fs.existsSync(worktree))
    throw refusal(msg('cleanup.notAWorktree', { worktree }), msg('cleanup.notAWorktree.remedy'))
  const tip = (await readBranch(repository, branch))?.commit
  const last = snapshots.all.at(-1)
  if (last && (tip === undefined || tip === last.head)) return last
  return snapshots.takeCommit(tip ?? base, { cause: 'removal' })
}

async function assertNoNestedWork(checkout: Checkout, { commit }: KeptSnapshot): Promise<void> {
  const [nested] = await nestedWork(checkout, commit)
  if (nested === undefined) return
  throw refusal(
    msg('cleanup.nested', { nested }),
    msg('cleanup.nested.remedy', { folder: path.join(checkout.folder, nested) }),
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
