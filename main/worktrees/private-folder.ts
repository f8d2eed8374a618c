import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { makeIgnoredFolder } from '../system/files'
import { ProblemError } from '../system/problem'

/** Our own folder in each worktree. Git ignores it. */
export const PRIVATE_FOLDER = '.wavedeck'

export function makePrivateFolder(worktree: string): string {
  const folder = path.join(worktree, PRIVATE_FOLDER)
  // Writing through a committed link would put our files wherever it points.
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    const remedy = msg('worktree.notAFolder.remedy')
    throw new ProblemError({
      code: 'bad_input',
      file: PRIVATE_FOLDER,
      message: msg('worktree.notAFolder'),
      remedy,
    })
  }
  makeIgnoredFolder(folder)
  // We write these names in place, so a committed link would have us write to its target.
  for (const name of ['task.md', 'planning-files', 'setup']) {
    const file = path.join(folder, name)
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) fs.unlinkSync(file)
  }
  return folder
}
