import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../../system/files'

/** The Git folder of a working tree, found without starting Git. */
export function gitFolderOf(top: string): string {
  const entry = path.join(top, '.git')
  if (!fs.statSync(entry, { throwIfNoEntry: false })?.isFile()) return entry
  const link = fs.readFileSync(entry, 'utf8')
  return path.resolve(top, link.replace(/^gitdir: /, '').trim())
}

/** The Git folder that all working trees of its repository share. */
export function commonFolderOf(top: string): string {
  const own = gitFolderOf(top)
  const link = unlessMissing(() => fs.readFileSync(path.join(own, 'commondir'), 'utf8'))
  return path.resolve(own, link?.trim() ?? '')
}
