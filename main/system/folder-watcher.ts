import fs from 'node:fs'
import { Coalescer } from './async'
import { unlessMissing } from './files'
import type { Disposable } from './lifecycle'

/** Long enough for an editor to finish a save and for a burst of our own writes, short enough to look immediate. */
const SETTLE_MS = 100

export interface WatchedFolder {
  folder: string
  /** The entries that matter. Without it, all do. */
  names?: string[]
}

/**
 * Says that something changed in some folders, without recursion or polling. Folders are watched
 * rather than files because editors save by renaming a new file into place.
 */
export class FolderWatcher implements Disposable {
  private watchers: fs.FSWatcher[] = []
  private readonly notification: Coalescer

  constructor(
    private readonly list: () => WatchedFolder[],
    onChange: () => void,
  ) {
    this.notification = new Coalescer(() => {
      // Folders may have come, gone or been replaced. Watching first means that no change is missed.
      this.watch()
      onChange()
    }, SETTLE_MS)
    this.watch()
  }

  dispose(): void {
    this.notification.dispose()
    for (const watcher of this.watchers.splice(0)) watcher.close()
  }

  private watch(): void {
    const previous = this.watchers
    this.watchers = this.list().flatMap(
      (entry) => unlessMissing(() => this.watchFolder(entry)) ?? [],
    )
    for (const watcher of previous) watcher.close()
  }

  private watchFolder({ folder, names }: WatchedFolder): fs.FSWatcher {
    const watcher = fs.watch(folder, (_kind, name) => {
      if (!names || !name || names.includes(name)) this.notification.request()
    })
    return watcher.on('error', () => this.notification.request())
  }
}
