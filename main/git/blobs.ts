import fs from 'node:fs'
import path from 'node:path'
import { git, gitLine, gitLines, type Checkout } from './core'
import { withScratchIndex } from './trees'

/** The size in bytes of each of these objects that exists. */
export async function objectSizes(checkout: Checkout, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map()
  const args = ['cat-file', '--batch-check=%(objectname) %(objectsize)']
  const lines = await gitLines(checkout, args, { input: `${ids.join('\n')}\n` })
  const pairs = lines.map((line) => line.split(' '))
  const found = pairs.filter(([, size]) => size !== 'missing')
  return new Map(found.map(([id = '', size]) => [id, Number(size)]))
}

export async function readBlob(checkout: Checkout, id: string): Promise<string> {
  return (await git(checkout, ['cat-file', 'blob', id])).stdout
}

/** The hunks of a unified diff, with no header. Null stands for a file that is not there. */
export async function diffBlobs(
  checkout: Checkout,
  before: string | null,
  after: string | null,
): Promise<string> {
  const orEmpty = async (id: string | null) =>
    id ?? gitLine(checkout, ['hash-object', '-w', '--no-filters', '/dev/null'])
  // The user's own way of showing diffs must not change what is parsed.
  const plain = ['--no-ext-diff', '--no-textconv', '--no-color', '--unified=3']
  const ids = [await orEmpty(before), await orEmpty(after)]
  const { stdout } = await git(checkout, ['diff', ...plain, ...ids, '--'])
  const start = stdout.indexOf('\n@@ ')
  // With `diff.suppressBlankEmpty`, an empty line of context lacks its space.
  return start < 0 ? '' : stdout.slice(start + 1).replace(/\n(?=\n)/g, '\n ')
}

/** Writes a blob, byte for byte, as the plain file `name` under `folder`. */
export async function exportBlob(
  checkout: Checkout,
  id: string,
  { folder, name }: { folder: string; name: string },
): Promise<void> {
  fs.mkdirSync(folder, { recursive: true })
  await withScratchIndex(checkout, async (scratch) => {
    await git(scratch, ['update-index', '--add', '--cacheinfo', `100644,${id},${name}`])
    await git(scratch, ['checkout-index', '--all', '--force', `--prefix=${folder}${path.sep}`])
  })
}
