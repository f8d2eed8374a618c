import { createHash } from 'node:crypto'
import { gitFields, type Checkout } from '../../git/core'
import { pathMatcher } from '../../system/path-patterns'
import type { Recipe } from '../../worktrees/clean/clean-checkout'
import { saysWhatToInstall } from '../../worktrees/setup'
import { identityOf } from '../checks'
import type { Trial } from './trial'

/**
 * Names each check's result by all that it depends on: the files, the command and the set-up. A check with
 * `gate.paths` depends on those files alone, so it has one result for all trees that agree in them.
 */
export async function resultKeys(
  repository: Checkout,
  { commit, checks, config, sealed }: Pick<Trial, 'commit' | 'checks' | 'config' | 'sealed'>,
  recipe: Recipe,
): Promise<string[]> {
  const scopes = checks.map(({ name }) => (name === null ? [] : (config.gate.paths[name] ?? [])))
  const entries = scopes.some(({ length }) => length > 0)
    ? await gitFields(repository, ['ls-tree', '-r', '-z', commit.tree])
    : []
  return checks.map((check, index) => {
    const paths = scopes[index] ?? []
    const files = filesConcerned(entries, paths) ?? [commit.tree]
    const identity = identityOf(check, repository.environment.WAVEDECK_TASK_ID)
    const parts = [recipe.digest, identity, ...files, ...(sealed ? [sealed.digest] : [])]
    return createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, 32)
  })
}

/**
 * Those of `ls-tree`'s entries that the paths name, and the lists of dependencies. Undefined if they name none: with a
 * mistyped path, the check would otherwise never run again.
 */
function filesConcerned(entries: string[], paths: string[]): string[] | undefined {
  if (paths.length === 0) return undefined
  const included = paths.filter((pattern) => !pattern.startsWith('!'))
  const isIncluded = included.length > 0 ? pathMatcher(included) : () => true
  const isExcluded = pathMatcher(
    paths.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)),
  )
  const fileOf = (entry: string) => entry.slice(entry.indexOf('\t') + 1)
  const isNamed = (entry: string) => isIncluded(fileOf(entry)) && !isExcluded(fileOf(entry))
  if (!entries.some(isNamed)) return undefined
  return entries.filter((entry) => isNamed(entry) || saysWhatToInstall(fileOf(entry)))
}
