import { gitCached } from './cached'
import { git, type Checkout } from './core'

export interface Author {
  name: string
  email: string
  date: string
}

export interface Commit {
  id: string
  tree: string
}

export interface LoggedCommit extends Commit {
  parents: string[]
  author: Author
  message: string
}

const FIELDS = ['%H', '%T', '%P', '%an', '%ae', '%aI', '%B']

/** The commits that `revisions` select, each after its parents. */
export async function listCommits(
  checkout: Checkout,
  revisions: string[],
): Promise<LoggedCommit[]> {
  const format = ['--no-commit-header', '--encoding=UTF-8', `--format=${FIELDS.join('%x00')}%x00`]
  const args = ['rev-list', '--topo-order', '--reverse', ...format, ...revisions, '--']
  const fields = (await git(checkout, args)).stdout.split('\0')
  return Array.from({ length: Math.floor(fields.length / FIELDS.length) }, (_, index) => {
    const [id = '', tree = '', parents = '', name = '', email = '', date = '', message = ''] =
      fields.slice(index * FIELDS.length, (index + 1) * FIELDS.length)
    return {
      id: id.trim(),
      tree,
      parents: parents.split(' ').filter(Boolean),
      author: { name, email, date },
      message: message.trim(),
    }
  })
}

/** Of HEAD's latest commits, the newest first. Merges are left out. */
export async function recentSubjects(checkout: Checkout, count: number): Promise<string[]> {
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%s']
  const args = [
    'rev-list',
    ...format,
    '--no-merges',
    `--max-count=${count}`,
    '--ignore-missing',
    'HEAD',
    '--',
  ]
  return (await gitCached(checkout, args)).stdout.split('\n').filter(Boolean)
}

export function subjectOf(message: string): string {
  return message.split('\n', 1)[0] ?? ''
}

/** Whether it has a signature, good or not. */
export async function isSigned(checkout: Checkout, commit: string): Promise<boolean> {
  const [headers = ''] = (await git(checkout, ['cat-file', 'commit', commit])).stdout.split('\n\n')
  return /^gpgsig/m.test(headers)
}
