import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { git, gitLine, gitPath, type Checkout } from './core'

/** What is staged, as a tree. */
export async function stagedTree(checkout: Checkout): Promise<string> {
  const index = await gitPath(checkout, 'index')
  return withScratchIndex(checkout, (scratch) => gitLine(scratch, ['write-tree']), index)
}

/** Every file that is not ignored, untracked ones included, as a tree. */
export async function workingTree(checkout: Checkout, without: string[] = []): Promise<string> {
  const write = async (scratch: Checkout) => {
    await git(scratch, ['add', '--all'])
    if (without.length > 0)
      await git(scratch, ['--literal-pathspecs', 'reset', '--quiet', 'HEAD', '--', ...without])
    return gitLine(scratch, ['write-tree'])
  }
  return withScratchIndex(checkout, write, await gitPath(checkout, 'index'))
}

export function emptyTree(checkout: Checkout): Promise<string> {
  return gitLine(checkout, ['mktree'], { input: '' })
}

/** The user's own index is never written, not even its caches. */
export async function withScratchIndex<T>(
  checkout: Checkout,
  use: (scratch: Checkout) => Promise<T>,
  copyOf?: string,
): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wavedeck-'))
  const file = path.join(folder, 'index')
  try {
    // The copy keeps its timestamp, which Git compares with each file's to detect changes made in
    // the same instant.
    if (copyOf && fs.existsSync(copyOf)) fs.cpSync(copyOf, file, { preserveTimestamps: true })
    const environment = { ...checkout.environment, GIT_INDEX_FILE: file }
    return await use({ ...checkout, environment })
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}
