import { msg } from '#contract/message'
import { changedFiles, rangeSince } from '../git/changed-files'
import { commitAll, readHeadSince, uncommitPaths, type Commit } from '../git/commit'
import { git, type Checkout } from '../git/core'
import { checkedOutBranch } from '../git/branches/fast-forward'
import { mergeInto, mergeTrees } from '../git/merge'
import { isAncestor } from '../git/refs'
import { returnToBranch } from '../git/branches/return-to-branch'
import { captureFiles } from '../git/snapshot'
import { halfDoneCommand, hasUncommittedEdits, type WorkingState } from '../git/status'
import { updateSubmodules } from '../git/worktrees/submodules'
import type { Config } from '../specs/config/model'
import { SPEC_FOLDER } from '../specs/paths'
import { refusal } from '../system/problem'
import type { ProcessTree } from '../system/processes/process-tree'
import type { Job } from '../tasks/job'
import type { ProjectSettings } from '../tasks/project-settings'
import { baseIn } from '../tasks/state'
import { findByProducts } from './by-products'
import { ownPlanningFiles } from './own-planning-files'
import { PRIVATE_FOLDER } from './private-folder'
import { Snapshots } from './snapshots'
import { testerFiles } from './tester-worktree'

/** What lies in a job's worktree and is no part of its work, such as a copied `.env`. */
export async function foreignPaths(
  repository: Checkout,
  { place, state }: Job,
  { planning }: Config,
  untracked?: string[],
): Promise<string[]> {
  const planningFiles = ownPlanningFiles(place.worktree, planning)
  const byProducts = await findByProducts({ ...repository, folder: place.worktree }, untracked)
  return [SPEC_FOLDER, PRIVATE_FOLDER, ...state.worktree.copied, ...planningFiles, ...byProducts]
}

/** The Git operations in a job's open worktree: committing its work, and merging other work into it. */
export class JobWorktree {
  readonly snapshots: Snapshots

  constructor(
    private readonly job: Job,
    readonly checkout: Checkout,
    private readonly repository: Checkout,
    settings: Pick<ProjectSettings, 'config'>,
  ) {
    this.snapshots = new Snapshots(repository, job, settings)
  }

  /** Its files as they stand, as a commit that no ref holds. */
  async capture(): Promise<string> {
    return (await this.snapshots.capture()).commit
  }

  /** Whether its files hold work that has not passed the gate before, committed or not. */
  async hasNewWork(config: Config): Promise<boolean> {
    const { job, checkout } = this
    if (job.isTester) return (await testerFiles(job, checkout)).length > 0
    const { commit } = await captureFiles(checkout, await foreignPaths(checkout, job, config))
    const passed = job.destination.kind === 'own' ? job.state.lastMerge?.head : undefined
    const range = await rangeSince(checkout, passed ?? job.place.base, commit)
    return (await changedFiles(checkout, range)).length > 0
  }

  /**
   * An agent may have switched to a branch of its own, or to one of the user's. Nothing may be committed or
   * reset until this has brought it back. `current` is the branch that it is on.
   */
  async ensureOnBranch(current: string | undefined): Promise<boolean> {
    const { job, checkout, snapshots } = this
    const { branch, isGuest } = job.place
    if (current === branch || halfDoneCommand(checkout.folder)) return false
    // In a worktree of their own, it may have been the user who switched.
    if (isGuest)
      throw refusal(
        msg('gate.leftBranch', { now: current ?? 'HEAD', branch }),
        msg('gate.leftBranch.remedy', { branch }),
      )
    await snapshots.take('rewind', msg('snapshot.beforeReturn', { from: current ?? 'HEAD' }))
    const without = [...job.state.worktree.copied, ...(await findByProducts(checkout))]
    await returnToBranch(checkout, { branch, from: current, without })
    return true
  }

  /** Brings in what other jobs have merged, and gives the files left in conflict. */
  async catchUp(): Promise<string[]> {
    const { destination, place } = this.job
    return destination.kind === 'shared' ? this.merge(place.base, destination.branch) : []
  }

  /** Uncommitted work is never merged over: it meets the other jobs' work in the merge train. */
  async catchUpIfClean(): Promise<string[]> {
    const isBusy =
      this.job.state.worktree.conflicts.length > 0 ||
      (await hasUncommittedEdits(this.checkout, SPEC_FOLDER))
    // Git refuses where an untracked file is in the way, and then changes nothing.
    return isBusy ? [] : this.catchUp().catch(() => [])
  }

  /** Merges the commit that the user asked for, unless that is done or under way. Gives the files left in conflict. */
  async mergeUpdate(): Promise<string[]> {
    const { update, conflicts } = this.job.state.worktree
    if (!update) return []
    if (conflicts.length > 0) return conflicts
    if (await isAncestor(this.checkout, update.commit, 'HEAD')) return []
    return this.merge(update.commit, update.name)
  }

  /** The user's hooks run in `processes`, so that one which hangs cannot hold up a stop. */
  async commit(
    {
      config,
      messages,
      found,
    }: { config: Config; messages: () => Promise<string[]>; found?: WorkingState },
    processes: ProcessTree,
    signal: AbortSignal,
  ): Promise<{ refused?: string }> {
    const { place, state } = this.job
    const untracked = found?.untracked
    // With nothing staged or committed since its start, there is nothing to take back.
    const isAsItBegan =
      found &&
      !found.hasStaged &&
      found.head === state.snapshots[0]?.head &&
      state.snapshots.length === 1 &&
      !place.isGuest &&
      !state.worktree.update
    const unchanged = {
      paths: await foreignPaths(this.checkout, this.job, config, untracked),
      like: isAsItBegan ? undefined : await this.treeOfSpecFolder(),
    }
    const checkout = { ...this.checkout, processes }
    const isForeign = (file: string) =>
      unchanged.paths.some((each) => `${file}/`.startsWith(`${each}/`))
    const expectsWork = untracked?.some((file) => !isForeign(file))
    const commit = () => commitAll(checkout, { messages, unchanged, expectsWork })
    return processes.endOnAbort(signal, async () => {
      const first = await commit()
      // A secret that the agent committed itself would stay in the history, although the file is gone.
      const hadSecret =
        !first.refused && (await uncommitPaths(checkout, place.base, state.worktree.copied))
      return hadSecret ? commit() : first
    })
  }

  /** Brings in what the checks made of the last commit. Files that were edited meanwhile stay as they are. */
  async adopt(tree: string): Promise<void> {
    await git(this.checkout, ['update-index', '-q', '--refresh'], { accept: [1] })
    await git(this.checkout, ['read-tree', '-m', '-u', 'HEAD', tree], { accept: 'any' })
  }

  /** Its newest commit, and where its own work begins. */
  async readWork(): Promise<{ head: Commit; base: string }> {
    const { job } = this
    const { update } = job.state.worktree
    const base = update && job.destination.kind === 'own' && baseIn(update)
    // What a branch of its own has merged from its base is not its work.
    if (base && (await isAncestor(this.checkout, base, 'HEAD')))
      job.dispatch({ type: 'baseMoved', base })
    return readHeadSince(this.checkout, job.place.base)
  }

  private async merge(commit: string, name: string): Promise<string[]> {
    const { job, checkout } = this
    await this.ensureOnBranch(await checkedOutBranch(checkout))
    const conflicts = await mergeInto(checkout, commit, `Merge ${name} into ${job.id}`)
    job.dispatch({ type: 'caughtUp', conflicts })
    // Left behind, a submodule would be committed as a step back.
    if (job.state.worktree.hasSubmodules) await updateSubmodules(checkout, this.repository.folder)
    return conflicts
  }

  /** The tree whose `.cc-spec/` a commit must have. A merge of the user's branch brings the user's own edits to it. */
  private async treeOfSpecFolder(): Promise<string> {
    const { place, state } = this.job
    const { update } = state.worktree
    return update ? (await mergeTrees(this.checkout, place.base, update.commit)).tree : place.base
  }
}
