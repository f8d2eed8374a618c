import { git, gitFields, type Checkout } from './core'

/** The tracked files with one of these names, in any folder. */
export function findTrackedFiles(checkout: Checkout, names: string[]): Promise<string[]> {
  const patterns = names.map((name) => `:(glob)**/${name}`)
  return gitFields(checkout, ['ls-files', '--deduplicate', '-z', '--', ...patterns])
}

export async function listTracked(checkout: Checkout): Promise<string[]> {
  return gitFields(checkout, ['ls-files', '-z'])
}

/** All that is not tracked, ignored or not. A folder with nothing tracked in it is one entry, ending in a slash. */
export async function listUntracked(checkout: Checkout): Promise<string[]> {
  return gitFields(checkout, ['ls-files', '--others', '--directory', '-z'])
}

/** The ignored files that match some patterns, written as in `.gitignore`. */
export async function findIgnored(checkout: Checkout, patterns: string[]): Promise<string[]> {
  if (patterns.length === 0) return []
  const excludes = patterns.map((pattern) => `--exclude=${pattern}`)
  const matching = await git(checkout, ['ls-files', '--others', '--ignored', '-z', ...excludes])
  if (matching.stdout === '') return []
  const options = { input: matching.stdout, accept: [1] }
  return gitFields(checkout, ['check-ignore', '--stdin', '-z'], options)
}

export function listFolders(checkout: Checkout, commit: string): Promise<string[]> {
  return gitFields(checkout, ['ls-tree', '-r', '-d', '--name-only', '-z', commit])
}
