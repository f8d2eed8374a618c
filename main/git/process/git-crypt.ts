import fs from 'node:fs'
import path from 'node:path'
import mergeDriver from '../../../resources/git/merge-encrypted.sh?raw'
import { unlessMissing } from '../../system/files'
import { gitFolderOf } from './folders'
import type { GitSettings } from './settings'

const MERGES = ['merge', 'merge-tree', 'cherry-pick', 'rebase', 'revert']

/** git-crypt looks for its keys in each working tree's own Git folder. */
function keysOf(top: string): string {
  return path.join(gitFolderOf(top), 'git-crypt', 'keys')
}

/** Locking leaves the folder, empty. */
export function hasCryptKeys(top: string): boolean {
  return Boolean(unlessMissing(() => fs.readdirSync(keysOf(top)))?.length)
}

/** They are copied, since `git-crypt lock` would delete the user's own through a link. */
export function shareCryptKeys(from: string, worktree: string): void {
  if (!hasCryptKeys(from)) return
  fs.mkdirSync(keysOf(worktree), { recursive: true, mode: 0o700 })
  fs.cpSync(keysOf(from), keysOf(worktree), { recursive: true, dereference: true })
}

/** Git merges what is stored, so to it any two edits of one encrypted file are a binary conflict. */
export function cryptMergeSettings(top: string, command: string): GitSettings {
  if (!MERGES.includes(command) || !hasCryptKeys(top)) return {}
  return {
    'merge.default': 'wavedeck',
    'merge.wavedeck.driver': `set -- %O %A %B %L %P\n${mergeDriver.replaceAll('%', '%%')}`,
  }
}
