import path from 'node:path'
import { findTopLevel } from '../git/repository'
import { userEnvironment } from '../system/environment'
import { ProjectStore } from '../system/project-store'
import { followMove } from './moved-project'

/** The project that a folder belongs to. Inside one of our worktrees, that is the checkout it was made from. */
export async function findProject(folder: string): Promise<string> {
  const top = await findTopLevel({ folder: path.resolve(folder), environment: userEnvironment() })
  const root = ProjectStore.ownerOf(top) ?? top
  await followMove({ folder: root, environment: userEnvironment() })
  return root
}
