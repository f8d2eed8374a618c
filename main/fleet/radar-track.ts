import fs from 'node:fs'
import path from 'node:path'
import type { ChangeState } from '../apply/change-state'
import { foreignPaths } from '../apply/foreign-paths'
import { PRIVATE_FOLDER } from '../apply/private-folder'
import { changedFiles, rangeSince } from '../git/changed-files'
import type { Checkout } from '../git/core'
import { listFolders } from '../git/ls-files'
import { captureFiles } from '../git/snapshot'
import type { Config } from '../specs/config'
import type { Disposable } from '../system/lifecycle'

/** Watches are a limited resource. Deeper edits are heard of through the agent's hooks, or with the next edit here. */
const MAX_WATCHED_FOLDERS = 200

/** What one running task has touched so far, committed or not. */
export class RadarTrack implements Disposable {
  isStale = true
  /** A commit that no ref holds, with the files as they stand. */
  commit = ''
  files: string[] = []
  private tree = ''
  private readonly watchers = new Map<string, fs.FSWatcher>()
  private isDisposed = false

  constructor(
    readonly change: ChangeState,
    readonly task: string,
    readonly checkout: Checkout,
    private readonly onActivity: () => void,
  ) {}

  async scan(config: Config): Promise<void> {
    const { change, task, checkout } = this
    this.isStale = false
    // Watching first means that no edit falls between the two.
    if (this.watchers.size === 0) this.watch(['.', ...(await listFolders(checkout, 'HEAD'))])
    const { commit, tree } = await captureFiles(checkout, foreignPaths(change, task, config))
    if (tree === this.tree) return
    const changed = await changedFiles(checkout, await rangeSince(checkout, change.baseRef, commit))
    this.files = changed.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path))
    this.commit = commit
    this.tree = tree
    this.watch(
      this.files.map((file) => path.posix.dirname(file)),
      2 * MAX_WATCHED_FOLDERS,
    )
  }

  dispose(): void {
    this.isDisposed = true
    for (const watcher of this.watchers.values()) watcher.close()
  }

  private watch(folders: string[], limit = MAX_WATCHED_FOLDERS): void {
    const depth = (folder: string) => folder.split('/').length
    for (const folder of folders.toSorted((a, b) => depth(a) - depth(b))) {
      if (this.isDisposed || this.watchers.size >= limit) return
      if (this.watchers.has(folder)) continue
      try {
        const watcher = fs.watch(path.join(this.checkout.folder, folder), (_kind, name) => {
          if (name !== PRIVATE_FOLDER) this.onActivity()
        })
        this.watchers.set(
          folder,
          watcher.on('error', () => watcher.close()),
        )
      } catch {
        // The folder has gone, or the system has no watch to spare.
      }
    }
  }
}
