import fs from 'node:fs'
import path from 'node:path'
import { findTopLevel } from '../git/repository'
import { userEnvironment } from '../system/environment'
import { ProjectStore } from '../system/project-store'

/** The project that a folder belongs to. Inside one of our worktrees, that is the checkout it was made from. */
export async function findProject(folder: string): Promise<string> {
  const top = await findTopLevel({ folder: path.resolve(folder), environment: userEnvironment() })
  const root = ProjectStore.ownerOf(top) ?? top
  const candidates = storesLeftBehind(root)
  if (candidates.length > 0) {
    // Every command comes by here, and few need this much code.
    const { followMove } = await import('./moved-project')
    await followMove({ folder: root, environment: userEnvironment() }, candidates)
  }
  return root
}

/** The stores that may have been this project's before it was moved. */
function storesLeftBehind(root: string): ProjectStore[] {
  const store = new ProjectStore(root)
  const { owner } = store
  if (owner === store.root) return []
  return owner
    ? [new ProjectStore(owner)]
    : ProjectStore.all().filter((other) => !fs.existsSync(other.root))
}
