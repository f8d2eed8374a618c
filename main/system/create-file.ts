import fs from 'node:fs'
import path from 'node:path'
import { isInside, unlessMissing } from './files'
import { errorCode } from './problem'

/** Whether a path, which need not exist, is still inside a folder once its links are followed. */
export function leadsInside(folder: string, file: string): boolean {
  const real = unlessMissing(() => fs.realpathSync(file))
  if (real !== undefined) return isInside(fs.realpathSync(folder), real)
  // Writing to a link that leads nowhere yet creates what it points to.
  const isLink = unlessMissing(() => fs.lstatSync(file).isSymbolicLink())
  const parent = path.dirname(file)
  return leadsInside(
    folder,
    isLink ? path.resolve(fs.realpathSync(parent), fs.readlinkSync(file)) : parent,
  )
}

/** Creates a file that does not exist. It never overwrites, and never follows a link out of `folder`. */
export function createFileInside(folder: string, name: string, content: string): boolean {
  const file = path.join(folder, name)
  if (!leadsInside(folder, path.dirname(file))) return false
  fs.mkdirSync(path.dirname(file), { recursive: true })
  try {
    fs.writeFileSync(file, content, { flag: 'wx' })
    return true
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false
    throw error
  }
}
