import fs from 'node:fs'
import path from 'node:path'
import { commonFolderOf, gitFolderOf } from '../process/folders'

/** Detached, or on a branch of ours, which is never another name for a third. */
const PLAIN_HEAD = /^([0-9a-f]+|ref: refs\/heads\/wavedeck\/.+)\n$/

/**
 * False only if no working tree but `top` can have this ref checked out. With hundreds of tasks' worktrees,
 * Git takes five times as long to tell.
 */
export function mayBeCheckedOutElsewhere(top: string, ref: string): boolean {
  try {
    const [own, common] = [gitFolderOf(top), commonFolderOf(top)]
    const linked = path.join(common, 'worktrees')
    const folders = [common, ...fs.readdirSync(linked).map((name) => path.join(linked, name))]
    return folders.some((folder) => {
      if (folder === own) return false
      const file = path.join(folder, 'HEAD')
      const head = fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'utf8') : ''
      return !PLAIN_HEAD.test(head) || head === `ref: ${ref}\n`
    })
  } catch {
    return true
  }
}
