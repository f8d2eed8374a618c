import fs from 'node:fs'
import path from 'node:path'
import type { Checkout } from '../git/core'
import { listFolders } from '../git/ls-files'
import type { Disposable } from '../system/lifecycle'
import { PRIVATE_FOLDER } from './private-folder'

/** Watches are a limited resource, so the folders nearest the top get them. */
const MAX_WATCHED_FOLDERS = 200

/** Tells when files in a worktree may have changed. */
export class WorktreeWatcher implements Disposable {
  private readonly watchers = new Map<string, fs.FSWatcher>()
  private isDisposed = false

  constructor(
    private readonly checkout: Checkout,
    private readonly onActivity: () => void,
  ) {}

  /** Does nothing after the first call. */
  async start(): Promise<void> {
    if (this.watchers.size === 0)
      this.watch(['.', ...(await listFolders(this.checkout, 'HEAD'))], MAX_WATCHED_FOLDERS)
  }

  /** Files that were edited once are likely to be edited again, however deep they lie. */
  include(files: string[]): void {
    this.watch(
      files.map((file) => path.posix.dirname(file)),
      2 * MAX_WATCHED_FOLDERS,
    )
  }

  dispose(): void {
    this.isDisposed = true
    for (const watcher of this.watchers.values()) watcher.close()
  }

  private watch(folders: string[], limit: number): void {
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
