import fs from 'node:fs'
import path from 'node:path'
import { gitFields, type Checkout } from '../git/core'
import { plainFs } from '../system/plain-fs'
import { isDisposable } from '../worktrees/by-products'
import { FOLDER, takeInventory, type Inventory } from '../worktrees/clean/inventory'
import { PRIVATE_FOLDER } from '../worktrees/private-folder'
import { DEPENDENCY_FOLDERS } from '../worktrees/setup'

/** A worktree's files that a commit of it lacks, such as ignored ones, as they were before an executor's turn. */
export class FilesOutsideGit {
  private readonly restored = new Set<string>()

  private constructor(
    private readonly checkout: Checkout,
    private readonly before: Inventory,
    private readonly copies: string,
  ) {}

  /** Keeps a copy of each in `copies`, except of installed dependencies, which are many and can be installed again. */
  static async record(
    checkout: Checkout,
    commit: string,
    copies: string,
  ): Promise<FilesOutsideGit> {
    const record = new FilesOutsideGit(checkout, await listOutside(checkout, commit), copies)
    await record.discard()
    await plainFs.promises.mkdir(copies, { recursive: true, mode: 0o700 })
    for (const file of record.before.keys())
      if (!isDependency(file)) await copy(checkout.folder, copies, file)
    return record
  }

  /** The files that are new, changed or gone. `commit` holds the worktree as it is now. */
  async changed(commit: string): Promise<string[]> {
    const now = await listOutside(this.checkout, commit)
    return [...new Set([...this.before.keys(), ...now.keys()])].filter(
      (file) => this.before.get(file) !== now.get(file),
    )
  }

  canPutBack(file: string): boolean {
    return !this.before.has(file) || !isDependency(file)
  }

  /** Copies back those that were there before. */
  async putBack(files: string[]): Promise<void> {
    for (const file of files) {
      if (this.before.has(file)) await copy(this.copies, this.checkout.folder, file)
      this.restored.add(file)
    }
  }

  wasPutBack(file: string): boolean {
    return this.restored.has(file)
  }

  discard(): Promise<void> {
    return plainFs.promises.rm(this.copies, { recursive: true, force: true })
  }
}

async function listOutside(checkout: Checkout, commit: string): Promise<Inventory> {
  const saved = new Set(await gitFields(checkout, ['ls-tree', '-r', '--name-only', '-z', commit]))
  // Caches change whenever a tool runs, so they do not count as edits.
  const isCache = (entry: string) =>
    isDependency(entry)
      ? /(^|\/)(\.cache|\.vite[\w-]*|__pycache__)$/.test(entry)
      : isDisposable(checkout.folder, entry)
  const inventory = await takeInventory(
    checkout,
    (entry) => entry === PRIVATE_FOLDER || saved.has(entry) || isCache(entry),
  )
  return new Map([...inventory].filter(([, stamp]) => stamp !== FOLDER))
}

function isDependency(file: string): boolean {
  return file.split('/').some((name) => DEPENDENCY_FOLDERS.includes(name))
}

async function copy(from: string, to: string, file: string): Promise<void> {
  const source = path.join(from, file)
  const stat = plainFs.lstatSync(source, { throwIfNoEntry: false })
  // A socket or a named pipe holds nothing.
  if (!stat?.isFile() && !stat?.isSymbolicLink()) return
  await plainFs.promises.cp(source, path.join(to, file), {
    mode: fs.constants.COPYFILE_FICLONE,
    verbatimSymlinks: true,
    preserveTimestamps: true,
  })
}
