import { environmentError, explained } from '../system/problem'
import { gitSucceeds, type Checkout } from './core'
import { listBranches } from './refs'

/** Git keeps branches like files in folders, so `a` and `a/b` cannot both exist. */
export async function assertRoomFor(repository: Checkout, wanted: string[]): Promise<void> {
  const existing = [...(await listBranches(repository, '')).keys()]
  const clashesOf = (fold: (name: string) => string) => {
    const byName = new Map(existing.map((name) => [fold(name), name]))
    const byFolder = new Map(
      existing.flatMap((name) => foldersOf(fold(name)).map((folder) => [folder, name] as const)),
    )
    return wanted.flatMap((branch) => {
      const above = foldersOf(fold(branch)).find((folder) => byName.has(folder))
      const other = above === undefined ? byFolder.get(fold(branch)) : byName.get(above)
      return other === undefined ? [] : { branch, other }
    })
  }
  const [ifCaseIsIgnored] = clashesOf((name) => name.toLowerCase())
  if (!ifCaseIsIgnored) return
  const setting = ['config', '--get', 'core.ignoreCase', 'true']
  const ignoresCase = await gitSucceeds(repository, setting, { accept: [1] })
  const [clash] = ignoresCase ? [ifCaseIsIgnored] : clashesOf((name) => name)
  if (!clash) return
  const free = `${clash.other.replaceAll('/', '-')}-work`
  throw environmentError(explained('git.branchInTheWay', { ...clash, free }))
}

function foldersOf(branch: string): string[] {
  const names = branch.split('/')
  return names.slice(1).map((_name, index) => names.slice(0, index + 1).join('/'))
}
