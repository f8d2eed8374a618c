import { environmentError, explained } from '../../system/problem'
import { gitSucceeds, type Checkout } from '../core'
import { listBranches } from '../refs'

interface Clash {
  branch: string
  /** The existing branch that is in its way. */
  other: string
}

/** Git keeps branches like files in folders, so `a` and `a/b` cannot both exist. */
export async function findClash(
  repository: Checkout,
  wanted: string[],
): Promise<Clash | undefined> {
  const existing = [...(await listBranches(repository, '')).keys()]
  const ifCaseIsIgnored = firstClash(existing, wanted, (name) => name.toLowerCase())
  if (!ifCaseIsIgnored) return undefined
  const setting = ['config', '--get', 'core.ignoreCase', 'true']
  const ignoresCase = await gitSucceeds(repository, setting, { accept: [1] })
  return ignoresCase ? ifCaseIsIgnored : firstClash(existing, wanted, (name) => name)
}

export async function assertNoClash(repository: Checkout, wanted: string[]): Promise<void> {
  const clash = await findClash(repository, wanted)
  if (!clash) return
  const free = `my-${clash.other.replaceAll('/', '-')}`
  throw environmentError(explained('git.branchInTheWay', { ...clash, free }))
}

function firstClash(
  existing: string[],
  wanted: string[],
  fold: (name: string) => string,
): Clash | undefined {
  const byName = new Map(existing.map((name) => [fold(name), name]))
  const byFolder = new Map(
    existing.flatMap((name) => foldersOf(fold(name)).map((folder) => [folder, name] as const)),
  )
  for (const branch of wanted) {
    const above = foldersOf(fold(branch)).find((folder) => byName.has(folder))
    const other = above === undefined ? byFolder.get(fold(branch)) : byName.get(above)
    if (other !== undefined) return { branch, other }
  }
  return undefined
}

function foldersOf(branch: string): string[] {
  const names = branch.split('/')
  return names.slice(1).map((_name, index) => names.slice(0, index + 1).join('/'))
}
