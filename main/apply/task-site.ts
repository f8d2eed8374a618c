import type { ProcessTree } from '../system/process-tree'
import type { Terminal } from '../terminal/terminal'
import type { RunContext } from './run-context'
import type { TaskProgress } from './task-progress'
import type { TaskWorkspace } from './task-workspace'

/** Each can be ended without the others. */
export type TaskTrees = Record<'agent' | 'checks' | 'review' | 'executor', ProcessTree>

/** Where one run of one task takes place. */
export interface TaskSite {
  context: RunContext
  workspace: TaskWorkspace
  terminal: Terminal
  progress: TaskProgress
  trees: TaskTrees
}
