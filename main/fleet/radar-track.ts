import { changedFiles, rangeSince } from '../git/changed-files'
import type { Checkout } from '../git/core'
import { captureFiles } from '../git/snapshot'
import type { Config } from '../specs/config/model'
import type { Disposable } from '../system/lifecycle'
import type { Job } from '../tasks/job'
import { foreignPaths } from '../worktrees/job-worktree'
import { WorktreeWatcher } from '../worktrees/watcher'

/** What one running job has touched so far, committed or not. */
export class RadarTrack implements Disposable {
  isStale = true
  /** A commit that no ref holds, with the files as they stand. */
  commit = ''
  files: string[] = []
  private tree = ''
  /** Edits that it misses are heard of through the agent's hooks. */
  private readonly watcher: WorktreeWatcher

  constructor(
    readonly job: Job,
    readonly checkout: Checkout,
    onActivity: () => void,
  ) {
    this.watcher = new WorktreeWatcher(checkout, onActivity)
  }

  async scan(config: Config): Promise<void> {
    const { job, checkout } = this
    this.isStale = false
    // Watching first means that no edit falls between the two.
    await this.watcher.start()
    const { commit, tree } = await captureFiles(checkout, await foreignPaths(checkout, job, config))
    if (tree === this.tree) return
    const changed = await changedFiles(checkout, await rangeSince(checkout, job.place.base, commit))
    this.files = changed.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path))
    this.commit = commit
    this.tree = tree
    this.watcher.include(this.files)
  }

  dispose(): void {
    this.watcher.dispose()
  }
}
