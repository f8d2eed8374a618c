import type { AgentState } from '#contract/task'
import { hasHook } from '../git/hooks'
import { removeUnfinishedWorktrees } from '../git/remove-worktree'
import { addSpareWorktree, adoptSpareWorktree } from '../git/worktree'
import type { ChangeState } from './change-state'
import type { RunContext } from './run-context'

type Site = Pick<RunContext, 'repository' | 'store' | 'change' | 'worktreeQueue' | 'log'>

/**
 * Checks out the next tasks' files while agents work, so that a task starts as soon as its turn comes.
 * A spare has no branch and holds no work. To everything else it is a worktree that was never finished.
 */
export class SpareWorktrees {
  /** Whether each came about. */
  private readonly spares = new Map<string, Promise<boolean>>()
  private upcoming: string[] = []
  private isPossible: Promise<boolean> | undefined
  private busy = false

  constructor(
    private readonly site: Site,
    private readonly options: { states(): AgentState[]; onDidRest(): void },
  ) {}

  /** Names the tasks that are likely to start next. */
  expect(ids: string[]): void {
    this.upcoming = ids.filter((id) => isNew(this.site.change, id))
    this.proceed()
  }

  /** Makes one more, unless that would hold up a task that is starting or merging. */
  proceed(): void {
    if (this.busy) return
    const id = this.upcoming.find((each) => !this.spares.has(each))
    if (!id || !isQuiet(this.options.states())) return
    const made = this.occupy(() => this.make(id))
    this.spares.set(id, made)
  }

  /** Turns a task's spare into its worktree. False if it has none that will do. */
  async adopt(id: string): Promise<boolean> {
    const { repository, change } = this.site
    const made = this.spares.get(id)
    this.upcoming = this.upcoming.filter((each) => each !== id)
    this.spares.delete(id)
    if (!(await made)) return false
    const start = { branch: change.taskBranch(id), createAt: change.baseRef }
    return adoptSpareWorktree({ ...repository, folder: change.worktree(id) }, start)
  }

  /** Removes those that were not needed. True once none is left. */
  clear(): boolean {
    this.upcoming = []
    if (this.busy) return false
    if (this.spares.size === 0) return true
    this.spares.clear()
    void this.occupy(() => this.discard())
    return false
  }

  private async make(id: string): Promise<boolean> {
    const { repository, change, worktreeQueue } = this.site
    // Such a hook expects to run once, in a new worktree of the task's own branch.
    this.isPossible ??= hasHook(repository, 'post-checkout').then((has) => !has)
    if (!(await this.isPossible)) return false
    return worktreeQueue.run(() =>
      addSpareWorktree(repository, change.worktree(id), change.baseRef),
    )
  }

  private async discard(): Promise<boolean> {
    const { repository, store, change, worktreeQueue } = this.site
    await worktreeQueue.run(() =>
      removeUnfinishedWorktrees(repository, store.worktreesOf(change.name)),
    )
    return true
  }

  /** Never rejects: without a spare, a task only starts later. */
  private async occupy(job: () => Promise<boolean>): Promise<boolean> {
    this.busy = true
    try {
      return await job()
    } catch (error) {
      this.site.log.warn({ err: error }, 'A spare worktree could not be made or removed')
      return false
    } finally {
      this.busy = false
      this.options.onDidRest()
    }
  }
}

function isNew(change: ChangeState, id: string): boolean {
  const { hasWorktree, snapshots } = change.record(id)
  return !change.spawned && !hasWorktree && snapshots.length === 0
}

/** Agents are at work, and no task is starting or being judged. */
function isQuiet(states: AgentState[]): boolean {
  return states.includes('running') && !states.includes('starting') && !states.includes('reviewing')
}
