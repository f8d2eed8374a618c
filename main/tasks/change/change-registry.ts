import { listChanges } from '../../specs/changes'
import { archivedFolders } from '../../specs/library'
import { changeFolder } from '../../specs/paths'
import { readStatus } from '../../specs/status'
import { systemClock } from '../../system/clock'
import { Emitter, type Disposable } from '../../system/lifecycle'
import { unlessProblem } from '../../system/problem'
import { ProjectStore } from '../../system/project-store'
import { Change, type ChangeHost } from './change'
import {
  archiveEntryOf,
  archivesNamed,
  folderIdOf,
  keyFor,
  newChangeRecord,
  pastNameOf,
  readChangeRecords,
  signatureOf,
  type Archives,
} from './change-record'

/** Tells which change each folder is. A folder may be renamed, archived or deleted, and its name used again. */
export class ChangeRegistry implements Disposable {
  /** By key. */
  private readonly known = new Map<string, Change>()
  private readonly added = new Emitter<Change>()
  private readonly renamed = new Emitter<string>()
  readonly onDidAdd = this.added.event
  /** Fires with a name that no longer means the change that it did. */
  readonly onDidReleaseName = this.renamed.event

  constructor(
    private readonly host: ChangeHost,
    /** A change that is in use keeps its name, and is waited for if its folder vanishes. */
    private readonly isInUse: (change: Change) => boolean = () => false,
  ) {
    for (const [key, record] of readChangeRecords(host.store))
      this.known.set(key, new Change(host, key, record, true))
  }

  /** For a command that needs no engine. It writes nothing. */
  static read(root: string): ChangeRegistry {
    const registry = new ChangeRegistry({
      store: new ProjectStore(root),
      clock: systemClock,
      onError: null,
    })
    registry.match()
    return registry
  }

  get all(): Change[] {
    return [...this.known.values()]
  }

  get present(): Change[] {
    return this.all.filter(({ isPresent }) => isPresent).sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  /** By its name, or by its folder. A past one is read only now. */
  find(name: string): Change | undefined {
    const { all } = this
    const change =
      all.find((each) => each.name === name) ??
      all.find(({ folder, isPresent }) =>
        isPresent ? folder === name : folder === `archive/${name}`,
      )
    change?.reload()
    return change
  }

  reload(): void {
    this.match()
    for (const change of this.present) change.reload()
  }

  dispose(): void {
    for (const change of this.all) change.dispose()
  }

  private match(): void {
    const { root } = this.host.store
    const archives = archivedFolders(root)
    const folders = this.assignFolders(listChanges(root), archives)

    for (const [change, folder] of folders) {
      if (change.record.name !== folder)
        change.update({ name: folder, earlierArchives: archivesNamed(archives, folder) })
      this.place(change, {
        name: this.isInUse(change) ? change.name : folder,
        folder,
        isPresent: true,
      })
    }
    const taken = new Set([...folders.keys()].map(({ name }) => name))
    // Of several past changes with one name, the latest keeps it.
    const past = this.all.filter((change) => !folders.has(change) && !this.isInUse(change))
    for (const change of past.sort((a, b) => b.key.localeCompare(a.key, 'en', { numeric: true }))) {
      if (!change.isSaved) {
        this.forget(change)
        continue
      }
      const entry = archiveEntryOf(change.record, archives)
      const name = taken.has(change.record.name) ? pastNameOf(change.key) : change.record.name
      taken.add(name)
      this.place(change, {
        name,
        folder: entry ? `archive/${entry}` : pastNameOf(change.key),
        isPresent: false,
      })
    }
    for (const change of folders.keys())
      change.isBranchInherited = !change.hasStarted && this.holderOfBranch(change) !== undefined
  }

  /** The other change that has started on this one's branch. */
  holderOfBranch(change: Change): Change | undefined {
    return this.all.find(
      (other) => other !== change && other.branch === change.branch && other.hasStarted,
    )
  }

  private assignFolders(names: string[], archives: Archives): Map<Change, string> {
    const { root } = this.host.store
    const folders = new Map<Change, string>()
    const open = new Set(names)
    const candidates = this.all.filter(
      ({ isSaved, record }) => isSaved && !record.isReplaced && !archiveEntryOf(record, archives),
    )
    const assign = (among: Change[], fits: (change: Change, folder: string) => boolean) => {
      for (const folder of open) {
        const change = among.find((each) => !folders.has(each) && fits(each, folder))
        if (!change) continue
        folders.set(change, folder)
        open.delete(folder)
      }
    }
    const isSameFolder = ({ record }: Change, folder: string) =>
      (record.folderId !== null && record.folderId === folderIdOf(changeFolder(root, folder))) ||
      (record.signature !== null && record.signature === readSignature(root, folder))

    // A copy has the signature of its original, so whoever still has its name comes first.
    assign(candidates, (change, folder) => {
      const { name, folderId, signature } = change.record
      const cannotTell = (folderId === null && signature === null) || this.isInUse(change)
      return name === folder && (cannotTell || isSameFolder(change, folder))
    })
    assign(candidates, isSameFolder)
    assign(this.all, (change, folder) => !change.isSaved && change.record.name === folder)
    for (const folder of open) folders.set(this.create(folder), folder)
    return folders
  }

  private create(name: string): Change {
    let generation = 1
    while (this.known.has(keyFor(name, generation))) generation++
    const key = keyFor(name, generation)
    const record = newChangeRecord(this.host.store.root, name, key)
    const change = new Change(this.host, key, record, false)
    this.known.set(key, change)
    this.added.fire(change)
    return change
  }

  private place(change: Change, place: Pick<Change, 'name' | 'folder' | 'isPresent'>): void {
    if (place.name !== change.name) this.renamed.fire(change.name)
    Object.assign(change, place)
  }

  private forget(change: Change): void {
    change.dispose()
    this.known.delete(change.key)
  }
}

function readSignature(root: string, folder: string): string | null {
  // The change reports its broken file itself.
  return unlessProblem(() => signatureOf(readStatus(root, folder))) ?? null
}
