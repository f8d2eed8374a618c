import { git, gitLines, type Checkout } from './core'

/** Git's name for a commit's message. */
export const MESSAGE_FILE = 'COMMIT_EDITMSG'

/** The lines that one commit adds to one file, or its message. */
export interface Addition {
  commit: string
  file: string
  text: string
}

/** What each commit that `revisions` select adds, oldest first. Of a merge, only what was resolved by hand counts. */
export async function listAdditions(checkout: Checkout, revisions: string[]): Promise<Addition[]> {
  const patch = [
    '--patch',
    '--unified=0',
    '--text',
    '--find-renames',
    '--diff-merges=remerge',
    '--no-prefix',
  ]
  // The user's own way of showing commits must not change what is parsed.
  const plain = [
    '--no-ext-diff',
    '--no-textconv',
    '--no-color',
    '--no-show-signature',
    '--no-notes',
    '--no-relative',
  ]
  const args = [
    '-c',
    'core.quotePath=false',
    'log',
    '--reverse',
    '--topo-order',
    // The message is indented, which no line of a patch without context is.
    '--format=commit %H%n%w(0,1,1)%B',
    ...patch,
    ...plain,
  ]
  const { stdout } = await git(checkout, [...args, ...revisions, '--'])

  const additions: Addition[] = []
  let commit = ''
  let isInHunk = false
  for (const line of stdout.split('\n')) {
    const last = additions.at(-1)
    if (line.startsWith('commit ')) {
      commit = line.slice('commit '.length)
      additions.push({ commit, file: MESSAGE_FILE, text: '' })
    } else if (last && line.startsWith(' ')) last.text += `${line.slice(1)}\n`
    else if (line.startsWith('diff ')) isInHunk = false
    else if (line.startsWith('@@')) isInHunk = true
    else if (!isInHunk && line.startsWith('+++ '))
      additions.push({ commit, file: line.slice(4).replace(/^"|"?\t?$/g, ''), text: '' })
    else if (isInHunk && last && line.startsWith('+')) last.text += `${line.slice(1)}\n`
  }
  return additions.filter(({ text }) => text !== '')
}

/** Whether those commits add a file of more than this size. */
export async function addsFileOver(
  checkout: Checkout,
  revisions: string[],
  bytes: number,
): Promise<boolean> {
  const filter = [`--filter=blob:limit=${Math.floor(bytes) + 1}`, '--filter-print-omitted']
  const lines = await gitLines(checkout, [
    'rev-list',
    '--objects',
    '--quiet',
    ...filter,
    ...revisions,
    '--',
  ])
  return lines.some((line) => line.startsWith('~'))
}
