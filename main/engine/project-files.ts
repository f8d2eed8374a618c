import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '#contract/problem'
import { resolveRoles, withRoles, type ResolvedRoles } from '../agents/roles/resolve'
import { rolesFilePath } from '../agents/roles/roles-file'
import { ChangeState } from '../apply/change-state'
import type { ProjectStore } from '../apply/project-store'
import { listChanges, resolveChange } from '../specs/changes'
import { DEFAULT_CONFIG, INCLUDE_FILE, readConfig, type Config } from '../specs/config'
import { walkFolder } from '../specs/documents'
import {
  archiveFolder,
  changeFolder,
  changesFolder,
  configFile,
  SPEC_FOLDER,
  specsFolder,
} from '../specs/paths'
import { userEnvironment, type Environment } from '../system/environment'
import { FolderWatcher, type WatchedFolder } from '../system/folder-watcher'
import { Emitter, type Disposable } from '../system/lifecycle'
import { problemsOf } from '../system/problem'

/** A project's `.cc-spec/`, kept in step with the disk. */
export class ProjectFiles implements Disposable {
  /** The last configuration that could be read. */
  config: Config = DEFAULT_CONFIG
  roles: ResolvedRoles
  isInitialized = false
  problems: Problem[] = []
  readonly changes = new Map<string, ChangeState>()
  private readonly watcher: FolderWatcher
  /** Says where the system's roles file is. */
  private environment = userEnvironment()
  private readonly projectChanged = new Emitter()
  private readonly changeChanged = new Emitter<string>()
  private readonly reloaded = new Emitter()
  private readonly recorded = new Emitter<string>()

  /** The configuration or the list of changes is different. */
  readonly onDidChangeProject = this.projectChanged.event
  readonly onDidChangeChange = this.changeChanged.event
  readonly onDidRecord = this.recorded.event
  /** Fires after every look at the disk, whatever it found. */
  readonly onDidReload = this.reloaded.event

  constructor(
    private readonly store: ProjectStore,
    /** A change that is running is kept when its folder vanishes, so that its run can wait for it. */
    private readonly isInUse: (change: string) => boolean,
    private readonly spawned: ReadonlyMap<string, ChangeState>,
  ) {
    this.roles = resolveRoles(store.root, this.environment, this.config)
    this.watcher = new FolderWatcher(
      () => this.foldersToWatch(),
      () => this.reload(),
    )
    this.reload()
  }

  /** Reads the disk first, since a request may outrun the watcher. */
  change(name: string): ChangeState {
    this.reload()
    const known = this.spawned.get(name) ?? this.changes.get(name)
    if (known) return known
    const resolved = resolveChange(this.store.root, name)
    return this.changes.get(resolved) ?? this.add(resolved)
  }

  useEnvironment(environment: Environment): void {
    const systemFile = (of: Environment) => rolesFilePath('system', this.store.root, of)
    if (systemFile(environment) === systemFile(this.environment)) return
    this.environment = environment
    this.reload()
  }

  /** Reads the disk, since a tool call may outrun the watcher. It is cheap while nothing has changed. */
  currentRoles(): ResolvedRoles {
    const { signature } = resolveRoles(this.store.root, this.environment, this.config)
    if (signature !== this.roles.signature) this.reload()
    return this.roles
  }

  reload(): void {
    const before = this.summary()
    try {
      this.syncChanges()
      this.isInitialized = fs.existsSync(configFile(this.store.root))
      const config = readConfig(this.store.root)
      this.roles = resolveRoles(this.store.root, this.environment, config)
      this.config = withRoles(config, this.roles)
      this.problems = []
    } catch (error) {
      this.problems = problemsOf(error)
    }
    for (const change of this.changes.values()) change.reload()
    this.reloaded.fire()
    if (this.summary() !== before) this.projectChanged.fire()
  }

  dispose(): void {
    this.watcher.dispose()
  }

  private syncChanges(): void {
    const names = listChanges(this.store.root)
    for (const name of names) if (!this.changes.has(name)) this.add(name)
    for (const name of this.changes.keys()) {
      if (!names.includes(name) && !this.isInUse(name)) this.changes.delete(name)
    }
  }

  private add(name: string): ChangeState {
    this.store.retireArchived(name)
    const change = new ChangeState(this.store, name)
    change.onDidChange(() => this.changeChanged.fire(name))
    change.onDidRecord(() => this.recorded.fire(name))
    this.changes.set(name, change)
    return change
  }

  private summary(): string {
    return JSON.stringify([
      this.config,
      this.roles,
      this.isInitialized,
      this.problems,
      [...this.changes.keys()],
    ])
  }

  private foldersToWatch(): WatchedFolder[] {
    const { root } = this.store
    const tree = (folder: string) =>
      ['', ...walkFolder(folder).folders].map((name) => ({ folder: path.join(folder, name) }))
    return [
      { folder: root, names: [SPEC_FOLDER, INCLUDE_FILE, '.autoflow', path.basename(root)] },
      ...(['project', 'system'] as const).map((scope) => ({
        folder: path.dirname(rolesFilePath(scope, root, this.environment)),
      })),
      { folder: path.join(root, SPEC_FOLDER) },
      { folder: changesFolder(root) },
      { folder: archiveFolder(root) },
      ...tree(specsFolder(root)),
      ...listChanges(root).flatMap((name) => tree(changeFolder(root, name))),
    ]
  }
}
