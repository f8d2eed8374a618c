import fs from 'node:fs'
import path from 'node:path'
import { topLevelNames } from '../../../git/top-level-names'
import { readTextFile } from '../../../specs/text-file'
import { unlessMissing } from '../../../system/files'
import { ProblemError } from '../../../system/problem'

export const CHECK_KINDS = ['test', 'lint', 'typecheck'] as const
export type CheckKind = (typeof CHECK_KINDS)[number]

/** What one language's files suggest. */
export interface Toolchain {
  name: string
  checks: Partial<Record<CheckKind, string>>
  setup?: string
  /** Makes a command that CI runs, after its own installs, work in a fresh checkout. Undefined if it is not this toolchain's. */
  adapt?(command: string): string | undefined
}

/** The top of a project. Detection gets nothing else, so it cannot run anything. */
export class ProjectFiles {
  constructor(private readonly root: string) {}

  has(...names: string[]): boolean {
    return names.some((name) => fs.existsSync(path.join(this.root, name)))
  }

  /** A lockfile that is ignored, or that an install has just left, is in no worktree. */
  hasCommitted(...names: string[]): boolean {
    const present = names.filter((name) => this.has(name))
    return present.some((name) => topLevelNames(this.root)?.includes(name) ?? true)
  }

  /** The paths of a folder's entries, in order. */
  list(folder: string): string[] {
    const names = unlessMissing(() => fs.readdirSync(path.join(this.root, folder))) ?? []
    return names.sort().map((name) => `${folder}/${name}`)
  }

  /** A file that is missing or unreadable suggests nothing. */
  read(...names: string[]): string {
    return names.map((name) => this.readOne(name)).join('\n')
  }

  private readOne(name: string): string {
    try {
      return readTextFile(this.root, name)?.text ?? ''
    } catch (error) {
      if (error instanceof ProblemError) return ''
      throw error
    }
  }
}
