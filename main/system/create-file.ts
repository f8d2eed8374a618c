import fs from 'node:fs'
import path from 'node:path'
import { errorCode } from './error-code'
import { isInside, unlessMissing } from './files'

/** As many as Linux follows. */
const MAX_LINKS = 40

/**
 * Whether a path, which need not exist, is still inside a folder once its links are followed.
 * One that cannot be followed, such as a circle of links or a name that is too long, is not.
 */
export function leadsInside(folder: string, file: string): boolean {
  try {
    const destination = destinationOf(file, MAX_LINKS)
    return destination !== undefined && isInside(fs.realpathSync.native(folder), destination)
  } catch (error) {
    if (errorCode(error) === undefined) throw error
    return false
  }
}

/** The real path of the file, or of the nearest folder that it would be created under. */
function destinationOf(file: string, linksLeft: number): string | undefined {
  const real = unlessMissing(() => fs.realpathSync.native(file))
  if (real !== undefined) return real
  const parent = path.dirname(file)
  const isLink = unlessMissing(() => fs.lstatSync(file).isSymbolicLink())
  if (!isLink) return parent === file ? undefined : destinationOf(parent, linksLeft)
  // Writing to a link that leads nowhere yet creates what it points to. Its text is not
  // normalised, since `..` after another link leads somewhere other than the text says.
  const target = fs.readlinkSync(file)
  const next = path.isAbsolute(target) ? target : parent + path.sep + target
  return linksLeft > 0 ? destinationOf(next, linksLeft - 1) : undefined
}

/** For a folder at the top of a project: neither it nor anything in it may be a link that leads out. */
export function staysInOwnFolder(root: string, name: string, file: string): boolean {
  const folder = path.join(root, name)
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })) return isInside(folder, file)
  return leadsInside(root, folder) && leadsInside(folder, file)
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
