import path from 'node:path'
import type { ChangeState } from '../apply/change-state'
import type { Checkout } from '../git/core'
import { branchesFolder, listBranches } from '../git/refs'
import { JobQueue } from '../system/async'
import { FolderWatcher } from '../system/folder-watcher'
import type { Disposable } from '../system/lifecycle'

/** Notices commits on the branches of tasks that have evidence, since a new commit voids it. */
export class BranchFollower implements Disposable {
  private watcher: FolderWatcher | undefined
  private watched = ''
  private folder: string | undefined
  private isDisposed = false
  /** An older reading must not overwrite a newer one. */
  private readonly readings = new JobQueue()

  constructor(
    private readonly repository: Checkout,
    private readonly changes: () => ChangeState[],
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Call when a record has changed. It does nothing unless another change now needs watching. */
  sync(): void {
    if (this.namesToWatch() !== this.watched) void this.refresh()
  }

  /** Never rejects. */
  refresh(): Promise<void> {
    this.watched = this.namesToWatch()
    return this.readings.run(() => this.read()).catch(this.onError)
  }

  dispose(): void {
    this.isDisposed = true
    this.watcher?.dispose()
  }

  private async read(): Promise<void> {
    const changes = this.changesToWatch()
    if (changes.length > 0) this.folder ??= await branchesFolder(this.repository)
    const prefixes = [...new Set(changes.map(prefixOf))]
    const folders = prefixes.map((prefix) => ({ folder: path.join(this.folder ?? '', prefix) }))
    this.watcher?.dispose()
    if (this.isDisposed) return
    this.watcher = new FolderWatcher(
      () => folders,
      () => void this.refresh(),
    )
    for (const prefix of prefixes) {
      const commits = await listBranches(this.repository, prefix)
      for (const change of changes.filter((each) => prefixOf(each) === prefix)) {
        const heads = change.recordedIds.flatMap((id) => {
          const commit = commits.get(change.taskBranch(id).slice(prefix.length))
          return commit ? [[id, commit] as const] : []
        })
        change.setHeads(new Map(heads))
      }
    }
  }

  private changesToWatch(): ChangeState[] {
    return this.changes().filter((change) => change.hasUnmergedEvidence)
  }

  private namesToWatch(): string {
    return this.changesToWatch()
      .map(({ name }) => name)
      .join('/')
  }
}

/** What the branches of a change's tasks start with, up to the last slash. */
function prefixOf(change: ChangeState): string {
  return change.taskBranch('').replace(/[^/]*$/, '')
}
