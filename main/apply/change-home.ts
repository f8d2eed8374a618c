import fs from 'node:fs'
import type { TaskStatus } from '#contract/task'
import { assertChangeName } from '../specs/changes'
import { changeFolder, planFile, statusFile } from '../specs/paths'
import type { TaskEdit } from '../specs/plan/edit'
import { markPlan, readPlan, updatePlan, yamlPlanFile } from '../specs/plan/file'
import type { Plan } from '../specs/plan/model'
import { readStatus, type Status } from '../specs/status'
import { unlessMissing } from '../system/files'
import { changeBranch, taskBranch } from './branches'
import type { ProjectStore } from './project-store'

/** Where a change's plan, branches and worktrees are. Only in this does a spawned agent differ from a plan. */
export interface ChangeHome {
  /** Holds the finished work. */
  readonly branch: string
  /** What its tasks start from, and their own work is measured from. */
  readonly baseRef: string
  readonly documentsFolder: string | null
  taskBranch(task: string): string
  worktree(task: string): string
  /** Changes whenever there is something else to read. */
  stamp(): string
  readStatus(): Status
  /** Writes the statuses first. */
  readPlan(statuses: ReadonlyMap<string, TaskStatus>): Plan
  edit(splice: (text: string, file: string) => string): Plan
  mark(edits: TaskEdit[]): Plan
}

/** A change in `.cc-spec/changes/`. */
export class PlannedHome implements ChangeHome {
  readonly branch: string
  readonly baseRef: string
  readonly documentsFolder: string

  constructor(
    private readonly store: ProjectStore,
    private readonly name: string,
  ) {
    this.branch = changeBranch(name)
    this.baseRef = `refs/heads/${this.branch}`
    this.documentsFolder = changeFolder(store.root, name)
  }

  taskBranch(task: string): string {
    return taskBranch(this.name, task)
  }

  worktree(task: string): string {
    return this.store.worktree(this.name, task)
  }

  stamp(): string {
    const stamps = [planFile, yamlPlanFile, statusFile].map((fileOf) => {
      const file = fileOf(this.store.root, this.name)
      const stat = unlessMissing(() => fs.statSync(file, { bigint: true }))
      return stat ? `${stat.ino}:${stat.size}:${stat.ctimeNs}` : 'missing'
    })
    return stamps.join(' ')
  }

  readStatus(): Status {
    assertChangeName(this.name)
    return readStatus(this.store.root, this.name)
  }

  readPlan(statuses: ReadonlyMap<string, TaskStatus>): Plan {
    if (statuses.size === 0) return readPlan(this.store.root, this.name)
    return this.mark([...statuses].map(([id, status]) => ({ id, status })))
  }

  mark(edits: TaskEdit[]): Plan {
    return markPlan(this.store.root, this.name, edits)
  }

  edit(splice: (text: string, file: string) => string): Plan {
    return updatePlan(this.store.root, this.name, splice)
  }
}
