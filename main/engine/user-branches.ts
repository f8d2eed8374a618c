import fs from 'node:fs'
import type { Checkout } from '../git/core'
import { checkedOutBranch } from '../git/branches/fast-forward'
import { commonFolderOf, gitFolderOf } from '../git/process/folders'
import { branchFolders, listBranches } from '../git/refs'
import { JobQueue } from '../system/async'
import { FolderWatcher, type WatchedFolder } from '../system/folder-watcher'
import { Emitter } from '../system/lifecycle'
import { usualName } from '../tasks/branches'

/** Notices a commit, a reset or a switch of the user's, any of which can change what has landed. */
export class UserBranches {
  private watcher: FolderWatcher | undefined
  private folders = ''
  private seen: string | undefined
  private isFollowing = false
  private isDisposed = false
  private readonly readings = new JobQueue()
  private readonly moved = new Emitter()

  readonly onDidMove = this.moved.event

  constructor(
    private readonly repository: Checkout,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Nothing is watched until someone has asked what has landed. */
  follow(): void {
    if (!this.isFollowing) this.refresh()
    this.isFollowing = true
  }

  async dispose(): Promise<void> {
    this.isDisposed = true
    this.watcher?.dispose()
    await this.readings.run(() => Promise.resolve())
  }

  private refresh(): void {
    this.readings.run(() => this.read()).catch(this.onError)
  }

  private async read(): Promise<void> {
    if (this.isDisposed || !fs.existsSync(this.repository.folder)) return
    const [current, all] = await Promise.all([
      checkedOutBranch(this.repository),
      listBranches(this.repository, ''),
    ])
    const branches = [...all].filter(([name]) => !usualName(name).startsWith('wavedeck/'))
    const before = this.seen
    this.seen = JSON.stringify([current, branches])
    if (this.isDisposed) return
    if (before !== undefined && before !== this.seen) this.moved.fire()
    // What happened before a folder was watched is found by reading once more.
    if (this.watch(branches.map(([name]) => name))) this.refresh()
  }

  /** True if the folders are not those that were watched before. */
  private watch(branches: string[]): boolean {
    const { folder } = this.repository
    const prefixes = new Set(['', ...branches.map((name) => name.replace(/[^/]*$/, ''))])
    const folders: WatchedFolder[] = [
      { folder: gitFolderOf(folder), names: ['HEAD'] },
      { folder: commonFolderOf(folder), names: ['packed-refs'] },
      ...branchFolders(this.repository, [...prefixes]),
    ]
    if (JSON.stringify(folders) === this.folders) return false
    this.folders = JSON.stringify(folders)
    this.watcher?.dispose()
    this.watcher = new FolderWatcher(
      () => folders,
      () => this.refresh(),
    )
    return true
  }
}
