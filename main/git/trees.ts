import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { FileVersion } from './changed-files'
import type { Commit } from './commit-log'
import { git, gitLine, gitPath, type Checkout } from './core'
import { gitOnPaths } from './pathspecs'

/** What is staged, as a tree. */
export async function stagedTree(checkout: Checkout): Promise<string> {
  const index = await gitPath(checkout, 'index')
  return withScratchIndex(checkout, (scratch) => gitLine(scratch, ['write-tree']), index)
}

/** Stages every file that is not ignored. Those in `without` are never read, and are staged as `like` has them, if that is given. */
export async function stageAll(
  checkout: Checkout,
  { without, like }: { without: string[]; like: string | undefined },
  flags: string[] = [],
): Promise<void> {
  const pathspecs = ['.', ...without.map((file) => `:(exclude,literal)${file}`)]
  // Git exits with 1 if it is told to leave out a path that it ignores anyway.
  await gitOnPaths(checkout, ['add', '--all', '--sparse', ...flags], pathspecs, { accept: [1] })
  if (without.length > 0 && like)
    await gitOnPaths(checkout, ['--literal-pathspecs', 'reset', '--quiet', like], without)
}

/** Every file that is not ignored, untracked ones included, as a tree. */
export async function workingTree(checkout: Checkout, without: string[] = []): Promise<string> {
  const write = async (scratch: Checkout) => {
    // A repository of its own that has no commit yet cannot be added, and must not keep the rest out.
    await stageAll(scratch, { without, like: 'HEAD' }, ['--ignore-errors'])
    return gitLine(scratch, ['write-tree'])
  }
  return withScratchIndex(checkout, write, await gitPath(checkout, 'index'))
}

/** Stages a scratch worktree's tracked files, and gives their tree. Undefined if they are as HEAD has them, `ignoring` aside. */
export async function rewrittenTree(
  checkout: Checkout,
  ignoring: string,
): Promise<string | undefined> {
  const paths = ['--', '.', `:(exclude)${ignoring}`]
  const { exitCode } = await git(
    checkout,
    ['diff', '--quiet', '--ignore-submodules', 'HEAD', ...paths],
    { accept: [1] },
  )
  if (exitCode === 0) return undefined
  await git(checkout, ['add', '--update', ...paths])
  return gitLine(checkout, ['write-tree'])
}

/** What a path is to hold: a stored version, a text, or nothing. */
export type TreeEdit = FileVersion | { text: string; mode: string } | null

/** A commit on top of `parent` with these edits. It is for running checks on, and no ref holds it. */
export async function commitWithEdits(
  checkout: Checkout,
  parent: string,
  edits: Map<string, TreeEdit>,
): Promise<Commit> {
  const entries: string[] = []
  // Removals come first, since a file may take the place of a folder.
  for (const [file, edit] of [...edits].sort(([, a], [, b]) => Number(!!a) - Number(!!b))) {
    const id =
      edit && 'text' in edit
        ? await gitLine(checkout, ['hash-object', '-w', '--no-filters', '--stdin'], {
            input: edit.text,
          })
        : edit?.id
    entries.push(`${edit?.mode ?? 0} ${id ?? '0'.repeat(parent.length)}\t${file}\0`)
  }
  const tree = await withScratchIndex(checkout, async (scratch) => {
    await git(scratch, ['read-tree', parent])
    await git(scratch, ['update-index', '-z', '--index-info'], { input: entries.join('') })
    return gitLine(scratch, ['write-tree'])
  })
  return scratchCommit(checkout, tree, parent)
}

/** Unsigned, since it never joins a branch. */
export async function scratchCommit(
  checkout: Checkout,
  tree: string,
  parent: string,
): Promise<Commit> {
  return { tree, id: await gitLine(checkout, ['commit-tree', '-p', parent, '-m', 'Trial', tree]) }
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
