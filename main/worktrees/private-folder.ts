import fs from 'node:fs'
import path from 'node:path'
import { makeIgnoredFolder } from '../system/files'
import { ProblemError } from '../system/problem'

/** Our own folder in each worktree. Git ignores it. */
export const PRIVATE_FOLDER = '.wavedeck'

export function makePrivateFolder(worktree: string): string {
  const folder = path.join(worktree, PRIVATE_FOLDER)
  // Writing through a committed link would put our files wherever it points.
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    const remedy = 'Rename it: Wavedeck keeps the task file in a folder of that name.'
    throw new ProblemError({
      code: 'bad_input',
      file: PRIVATE_FOLDER,
      message: 'This is not a folder.',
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
