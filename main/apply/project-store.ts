import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { isInside, unlessMissing } from '../system/files'
import { wavedeckHome } from '../system/home'
import { readJsonFile, writeJsonFile } from '../system/json'

const OWNER_FILE = 'project.json'
const ownerSchema = z.object({ version: z.literal(1), path: z.string() })

/** Where a project's worktrees, logs and runtime state live: outside the repository, and not in a temp folder. */
export class ProjectStore {
  readonly key: string
  readonly folder: string

  constructor(
    readonly root: string,
    home = wavedeckHome(),
  ) {
    const name =
      path
        .basename(root)
        .replace(/[^\w-]+/g, '')
        .slice(0, 20) || 'project'
    this.key = `${name}-${createHash('sha256').update(root).digest('hex').slice(0, 10)}`
    this.folder = path.join(realPath(home), 'projects', this.key)
  }

  /** The project that one of our worktrees belongs to. */
  static ownerOf(folder: string, home = wavedeckHome()): string | undefined {
    const projects = path.join(realPath(home), 'projects')
    if (!isInside(projects, folder)) return undefined
    const [key = ''] = path.relative(projects, folder).split(path.sep)
    return readJsonFile(path.join(projects, key, OWNER_FILE), ownerSchema)?.path
  }

  /** Every project that has had an engine. */
  static all(home = wavedeckHome()): ProjectStore[] {
    const projects = path.join(realPath(home), 'projects')
    return (unlessMissing(() => fs.readdirSync(projects)) ?? []).flatMap((key) => {
      const root = ProjectStore.ownerOf(path.join(projects, key), home)
      return root ? new ProjectStore(root, home) : []
    })
  }

  create(): void {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    const ownerFile = this.file(OWNER_FILE)
    if (!fs.existsSync(ownerFile)) writeJsonFile(ownerFile, { version: 1, path: this.root })
  }

  file(name: string): string {
    return path.join(this.folder, name)
  }

  worktree(change: string, task: string): string {
    return path.join(this.folder, 'worktrees', change, task)
  }

  /** No change can have that folder's name. */
  agentWorktree(id: string): string {
    return this.worktree('_agents', id)
  }

  mergeWorktree(change: string): string {
    return path.join(this.folder, 'merge', change)
  }

  /** Holds a folder for each task that has run. */
  changeState(change: string): string {
    return path.join(this.folder, 'tasks', change)
  }

  taskState(change: string, task: string): string {
    return path.join(this.changeState(change), task)
  }

  /** Everything that a task's terminal has printed. */
  outputLog(change: string, task: string): string {
    return path.join(this.taskState(change, task), 'output.log')
  }

  /** What a task's terminal last showed. */
  scrollback(change: string, task: string): string {
    return path.join(this.taskState(change, task), 'scrollback.ansi')
  }

  /** The logs of checks on the change branch itself. */
  baseLogs(change: string): string {
    return path.join(this.folder, 'logs', change)
  }

  checkLogs(change: string, task: string): string {
    return path.join(this.taskState(change, task), 'logs')
  }
}

/** Git and agents report real paths, so ours must be real too, even before the folder exists. */
function realPath(folder: string): string {
  return (
    unlessMissing(() => fs.realpathSync(folder)) ??
    path.join(realPath(path.dirname(folder)), path.basename(folder))
  )
}
