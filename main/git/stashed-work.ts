import fs from 'node:fs'
import { stashListIn } from './agent/own-stash'
import { gitFields, type Checkout } from './core'
import { resolveCommit } from './refs'

export interface StashedWork {
  commit: string
  files: string[]
}

/** The commits in an agent's own stash. */
export function stashEntries(stateFolder: string): string[] {
  const list = stashListIn(stateFolder)
  if (!fs.lstatSync(list, { throwIfNoEntry: false })?.isFile()) return []
  return fs.readFileSync(list, 'utf8').match(/^[\da-f]{40,64}$/gm) ?? []
}

/** The entries of an agent's own stash, with those of their files that `head` does not have as they were stashed. */
export async function findStashedWork(
  repository: Checkout,
  stateFolder: string,
  head: string,
): Promise<StashedWork[]> {
  const differing = (from: string, to: string) =>
    gitFields(repository, ['diff-tree', '-r', '--name-only', '-z', from, to])
  const lacking = async (files: string[], commit: string) => {
    const unlikeHead = new Set(await differing(commit, head))
    return files.filter((file) => unlikeHead.has(file))
  }

  const found: StashedWork[] = []
  for (const commit of stashEntries(stateFolder)) {
    const base = await resolveCommit(repository, `${commit}^1`)
    if (!base) continue
    const files = await lacking(await differing(base, commit), commit)
    // `git stash -u` keeps the untracked files in a third parent.
    const untracked = await resolveCommit(repository, `${commit}^3`)
    if (untracked) {
      const names = await gitFields(repository, ['ls-tree', '-r', '--name-only', '-z', untracked])
      files.push(...(await lacking(names, untracked)))
    }
    if (files.length > 0) found.push({ commit, files })
  }
  return found
}
