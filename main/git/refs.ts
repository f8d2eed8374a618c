import fs from 'node:fs'
import path from 'node:path'
import { batching } from '../system/async'
import type { WatchedFolder } from '../system/folder-watcher'
import { git, gitLine, gitLines, gitSucceeds, type Checkout } from './core'
import { commonFolderOf } from './process/folders'
import { mayBeCheckedOutElsewhere } from './worktrees/worktree-heads'

const UPDATE_REF = ['update-ref', '-m', 'wavedeck']

export async function resolveCommit(
  checkout: Checkout,
  revision: string,
): Promise<string | undefined> {
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`]
  return (await gitLine(checkout, args, { accept: [1] })) || undefined
}

export interface Branch {
  commit: string
  tree: string
  /** The working tree that has it checked out. */
  checkedOutIn: string | undefined
}

export async function readBranch(checkout: Checkout, name: string): Promise<Branch | undefined> {
  const ref = `refs/heads/${name}`
  const where = mayBeCheckedOutElsewhere(checkout.folder, ref) ? '%(worktreepath)' : ''
  const format = `--format=%(refname)%00%(objectname)%00%(tree)%00%(HEAD)%00${where}`
  const [found, commit, tree, mark, worktree] = (
    await gitLine(checkout, ['for-each-ref', format, ref])
  ).split('\0')
  if (found !== ref || !commit || !tree) return undefined
  // Where the Git folder lies apart, as a submodule's does, Git gives that in place of the working tree.
  return { commit, tree, checkedOutIn: mark === '*' ? checkout.folder : worktree || undefined }
}

/** Moves a branch only if it is still at `from`. With no `from`, creates it only if it does not exist. */
export async function moveBranch(
  checkout: Checkout,
  name: string,
  { from, to }: { from?: string; to: string },
): Promise<void> {
  await git(checkout, [...UPDATE_REF, `refs/heads/${name}`, to, from ?? ''])
}

/** False too where either commit no longer exists. */
export function isAncestor(checkout: Checkout, older: string, newer: string): Promise<boolean> {
  return gitSucceeds(checkout, ['merge-base', '--is-ancestor', older, newer], { accept: [1, 128] })
}

/** The object of each ref under a prefix that ends in a slash, by the rest of its name. */
export async function listRefs(checkout: Checkout, prefix: string): Promise<Map<string, string>> {
  const args = ['for-each-ref', '--format=%(objectname) %(refname)', prefix]
  const pairs = (await gitLines(checkout, args)).map((line) => line.split(' '))
  return new Map(pairs.map(([id = '', ref = '']) => [ref.slice(prefix.length), id]))
}

/** The commits of at least those of these full names that exist. A wave's tasks ask together, and share one process. */
export const readRefs = batching(async (checkout: Checkout, names: string[][]) => {
  const format = '--format=%(refname) %(objectname)'
  const lines = await gitLines(checkout, ['for-each-ref', format, ...new Set(names.flat())])
  return new Map(lines.map((line) => line.split(' ')).map(([ref = '', id = '']) => [ref, id]))
})

export function listBranches(checkout: Checkout, prefix: string): Promise<Map<string, string>> {
  return listRefs(checkout, `refs/heads/${prefix}`)
}

/** The folders whose entries change when a branch under one of these prefixes moves, however refs are stored. */
export function branchFolders({ folder: top }: Checkout, prefixes: string[]): WatchedFolder[] {
  const common = commonFolderOf(top)
  const reftable = path.join(common, 'reftable')
  if (fs.existsSync(reftable)) return [{ folder: reftable }]
  // Packing the refs deletes their folders, so each parent is watched for its child's return.
  return prefixes.flatMap((prefix) => {
    const names = prefix.split('/')
    return names.map((name, depth) => ({
      folder: path.join(common, 'refs/heads', ...names.slice(0, depth)),
      names: name ? [name] : undefined,
    }))
  })
}

/** For a ref outside `refs/heads/`, which only Wavedeck writes. */
export function setRef(checkout: Checkout, ref: string, commit: string): Promise<void> {
  return updateRefs(checkout, `update ${ref} ${commit}\n`)
}

const updateRefs = batching(async (checkout: Checkout, commands: string[]) => {
  await git(checkout, [...UPDATE_REF, '--stdin'], { input: commands.join('') })
})

export async function deleteRefs(checkout: Checkout, refs: string[]): Promise<void> {
  const input = refs.map((ref) => `delete ${ref}\n`).join('')
  if (input) await git(checkout, ['update-ref', '--stdin'], { input })
}

/** Only if it is still at that commit. */
export async function deleteBranch(checkout: Checkout, name: string, at: string): Promise<void> {
  await git(checkout, ['update-ref', '-d', `refs/heads/${name}`, at])
}
