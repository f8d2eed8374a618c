import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { isInside, makeFolder, realPath, unlessMissing } from './files'
import { folderName, wavedeckHome } from './home'
import { DamagedFile, readJsonFile, writeJsonFile } from './json'

const OWNER_FILE = 'project.json'
export const SEALED_FOLDER = 'sealed'

const ownerSchema = z.object({ version: z.literal(1), path: z.string() })

/** Where a project's worktrees, logs and runtime state live: outside the repository, and not in a temp folder. */
export class ProjectStore {
  readonly key: string
  readonly folder: string

  constructor(
    readonly root: string,
    home = wavedeckHome(),
  ) {
    const safeName = path.basename(root).replace(/[^\w-]+/g, '')
    const name = safeName.slice(0, 20) || 'project'
    this.key = `${name}-${createHash('sha256').update(root).digest('hex').slice(0, 10)}`
    // Git and agents report real paths, so ours must be real too.
    this.folder = path.join(realPath(home), 'projects', this.key)
  }

  /** The project that one of our worktrees belongs to. */
  static ownerOf(folder: string, home = wavedeckHome()): string | undefined {
    const projects = path.join(realPath(home), 'projects')
    if (!isInside(projects, folder)) return undefined
    const [key = ''] = path.relative(projects, folder).split(path.sep)
    return readOwner(path.join(projects, key))
  }

  /** Every project that has had an engine. */
  static all(home = wavedeckHome()): ProjectStore[] {
    const projects = path.join(realPath(home), 'projects')
    return (unlessMissing(() => fs.readdirSync(projects)) ?? []).flatMap((key) => {
      const root = ProjectStore.ownerOf(path.join(projects, key), home)
      return root ? new ProjectStore(root, home) : []
    })
  }

  /** The checkout that the folder says it belongs to. */
  get owner(): string | undefined {
    return readOwner(this.folder)
  }

  create(): void {
    makeFolder(this.folder, 0o700)
    if (this.owner !== this.root)
      writeJsonFile(this.file(OWNER_FILE), { version: 1, path: this.root })
  }

  file(name: string): string {
    return path.join(this.folder, name)
  }

  worktreesOf(change: string): string {
    return path.join(this.folder, 'worktrees', folderName(change))
  }

  worktree(change: string, task: string): string {
    return path.join(this.worktreesOf(change), folderName(task))
  }

  /** A spawned agent's worktree. A change cannot be named `_agents`, so the two never collide. */
  agentWorktree(id: string): string {
    return this.worktree('_agents', id)
  }

  mergeWorktree(change: string): string {
    return path.join(this.folder, 'merge', folderName(change))
  }

  /** Holds the sealed tests and their checkouts. A sandboxed agent cannot read it. */
  get sealedFolder(): string {
    return this.file(SEALED_FOLDER)
  }

  get sealedCheckouts(): string {
    return path.join(this.sealedFolder, 'checkouts')
  }

  sealedFolderOf(key: string, task: string): string {
    return path.join(this.sealedFolder, 'tasks', folderName(key), folderName(task))
  }

  /** The saved state of a group's jobs, in one folder for each job. */
  groupState(key: string): string {
    return path.join(this.folder, 'tasks', key)
  }

  /** The logs of checks that belong to no job, such as those of a change's branch. */
  baseLogs(key: string): string {
    return path.join(this.folder, 'logs', key)
  }
}

/** The file only repeats the path that the folder is named after, so a lost one is simply written again. */
function readOwner(folder: string): string | undefined {
  try {
    return readJsonFile(path.join(folder, OWNER_FILE), ownerSchema)?.path
  } catch (error) {
    if (error instanceof DamagedFile) return undefined
    throw error
  }
}
