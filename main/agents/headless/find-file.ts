import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../../system/files'

/** Follows one test of a name for each level of folders, trying the last names first, which are the newest dates. */
export function findFile(
  folder: string,
  levels: ((name: string) => boolean)[],
): string | undefined {
  const [fits, ...deeper] = levels
  if (!fits) return folder
  const entries = unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []
  const names = entries.filter((entry) => entry.isDirectory() === deeper.length > 0)
  for (const name of names
    .map(({ name }) => name)
    .filter(fits)
    .sort()
    .reverse()) {
    const file = findFile(path.join(folder, name), deeper)
    if (file) return file
  }
  return undefined
}

export const anyName = () => true
