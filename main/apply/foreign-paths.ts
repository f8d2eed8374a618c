import type { Config } from '../specs/config'
import { SPEC_FOLDER } from '../specs/paths'
import type { ChangeState } from './change-state'
import { ownPlanningFiles } from './own-planning-files'
import { PRIVATE_FOLDER } from './private-folder'

/** What lies in a task's worktree and is no part of its work, such as a copied `.env`. */
export function foreignPaths(change: ChangeState, id: string, { planning }: Config): string[] {
  const planningFiles = ownPlanningFiles(change.worktree(id), planning)
  return [SPEC_FOLDER, PRIVATE_FOLDER, ...change.record(id).copied, ...planningFiles]
}
