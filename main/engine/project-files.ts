import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '#contract/problem'
import { resolveRoles, withRoles, type ResolvedRoles } from '../agents/roles/resolve'
import { rolesFilePath } from '../agents/roles/roles-file'
import { listChanges, resolveChange } from '../specs/changes'
import { DEFAULT_CONFIG, INCLUDE_FILE, readConfig, type Config } from '../specs/config'
import { walkFolder } from '../specs/documents'
import {
  archiveFolder,
  changeFolder,
  changesFolder,
  configFile,
  OPENSPEC_FOLDER,
  SPEC_FOLDER,
  specFolders,
} from '../specs/paths'
import { userEnvironment, type Environment } from '../system/environment'
import { stampOfFile } from '../system/files'
import { FolderWatcher, type WatchedFolder } from '../system/folder-watcher'
import { Emitter, type Disposable } from '../system/lifecycle'
import { ProblemError, problemsOf } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import type { Change } from '../tasks/change/change'
import type { ChangeRegistry } from '../tasks/change/change-registry'
import type { ProjectSettings } from '../tasks/project-settings'
import { withDetectedCommands } from '../workflow/setup/detect/defaults'

/** A project's `.cc-spec/`, kept in step with the disk. */
export class ProjectFiles implements ProjectSettings, Disposable {
  /** The last configuration that could be read. */
  config: Config = DEFAULT_CONFIG
  roles: ResolvedRoles
  isInitialized = false
  configStamp = ''
  problems: Problem[] = []

  private readonly watcher: FolderWatcher
  /** Says where the system's roles file is. */
  private environment = userEnvironment()
  private readonly projectChanged = new Emitter()

  private readonly reloaded = new Emitter()

  /** The configuration or the list of changes is different. */
  readonly onDidChangeProject = this.projectChanged.event

  /** Fires after every look at the disk, whatever it found. */
  readonly onDidReload = this.reloaded.event

  constructor(
    private readonly store: ProjectStore,
    readonly changes: ChangeRegistry,
  ) {
    this.roles = resolveRoles(store.root, this.environment, this.config)
    this.watcher = new FolderWatcher(
      () => this.foldersToWatch(),
      () => this.reload(),
    )
    this.reload()
  }

  /** A change that is still in `changes/`. Reads the disk first, since a request may outrun the watcher. */
  change(name: string): Change {
    this.reload()
    const find = (wanted: string) =>
      this.changes.present.find((each) => each.name === wanted || each.folder === wanted)
    const change = find(name) ?? find(resolveChange(this.store.root, name))
    if (!change) throw new ProblemError(this.problems)
    return change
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
      this.changes.reload()
      this.isInitialized = fs.existsSync(configFile(this.store.root))
      this.configStamp = this.isInitialized ? stampOfFile(configFile(this.store.root)) : ''
      const config = withDetectedCommands(this.store.root, readConfig(this.store.root))
      this.roles = resolveRoles(this.store.root, this.environment, config)
      this.config = withRoles(config, this.roles)
      this.problems = []
    } catch (error) {
      this.problems = problemsOf(error)
    }

    this.reloaded.fire()
    if (this.summary() !== before) this.projectChanged.fire()
  }

  dispose(): void {
    this.watcher.dispose()
  }

  private summary(): string {
    return JSON.stringify([
      this.config,
      this.roles,
      this.configStamp,
      this.problems,
      this.changes.all.map(({ key, name, folder }) => [key, name, folder]),
    ])
  }

  private foldersToWatch(): WatchedFolder[] {
    const { root } = this.store
    const tree = (folder: string) =>
      ['', ...walkFolder(folder).folders].map((name) => ({ folder: path.join(folder, name) }))
    return [
      {
        folder: root,
        names: [SPEC_FOLDER, OPENSPEC_FOLDER, INCLUDE_FILE, '.autoflow', path.basename(root)],
      },
      ...(['project', 'system'] as const).map((scope) => ({
        folder: path.dirname(rolesFilePath(scope, root, this.environment)),
      })),
      { folder: path.join(root, SPEC_FOLDER) },
      { folder: changesFolder(root) },
      { folder: archiveFolder(root) },
      { folder: path.join(root, OPENSPEC_FOLDER) },
      ...specFolders(root).flatMap(tree),
      ...listChanges(root).flatMap((name) => tree(changeFolder(root, name))),
    ]
  }
}
