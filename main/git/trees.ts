import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { git, gitLine, type Checkout } from './core'

/** What is staged, as a tree. */
export function stagedTree(checkout: Checkout): Promise<string> {
  return withScratchIndex(checkout, { copied: true }, (scratch) => gitLine(scratch, ['write-tree']))
}

/** Every file that is not ignored, untracked ones included, as a tree. */
export function workingTree(checkout: Checkout, without: string[] = []): Promise<string> {
  return withScratchIndex(checkout, { copied: true }, async (scratch) => {
    await git(scratch, ['add', '--all'])
    if (without.length > 0)
      await git(scratch, ['--literal-pathspecs', 'reset', '--quiet', 'HEAD', '--', ...without])
    return gitLine(scratch, ['write-tree'])
  })
}

export function emptyTree(checkout: Checkout): Promise<string> {
  return withScratchIndex(checkout, { copied: false }, (scratch) =>
    gitLine(scratch, ['write-tree']),
  )
}

/** The user's own index is never written, not even its caches. */
async function withScratchIndex<T>(
  checkout: Checkout,
  { copied }: { copied: boolean },
  use: (scratch: Checkout) => Promise<T>,
): Promise<T> {
  const index = await gitLine(checkout, [
    'rev-parse',
    '--path-format=absolute',
    '--git-path',
    'index',
  ])
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wavedeck-'))
  const file = path.join(folder, 'index')
  try {
    // The copy keeps its timestamp, which Git compares with each file's to detect changes made in
    // the same instant.
    if (copied && fs.existsSync(index)) fs.cpSync(index, file, { preserveTimestamps: true })
    return await use({
      ...checkout,
      environment: { ...checkout.environment, GIT_INDEX_FILE: file },
    })
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}
