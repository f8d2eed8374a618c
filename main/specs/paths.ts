import fs from 'node:fs'
import path from 'node:path'
import { isInside } from '../system/files'

export const SPEC_FOLDER = '.cc-spec'
export const OPENSPEC_FOLDER = 'openspec'
const OPENSPEC_SPECS = `${OPENSPEC_FOLDER}/specs`

export function configFile(root: string): string {
  const usual = path.join(root, SPEC_FOLDER, 'config.yaml')
  const short = usual.replace(/yaml$/, 'yml')
  return !fs.existsSync(usual) && fs.existsSync(short) ? short : usual
}

export function changesFolder(root: string): string {
  return path.join(root, SPEC_FOLDER, 'changes')
}

export function changeFolder(root: string, change: string): string {
  return path.join(changesFolder(root), change)
}

export function planFile(root: string, change: string): string {
  return path.join(changeFolder(root, change), 'tasks.md')
}

/** cc-spec's later releases keep the plan in `tasks.yaml`. */
export function hasPlan(root: string, change: string): boolean {
  return ['tasks.md', 'tasks.yaml'].some((name) =>
    fs.existsSync(path.join(changeFolder(root, change), name)),
  )
}

export function archiveFolder(root: string): string {
  return path.join(changesFolder(root), 'archive')
}

/**
 * Where the project's specs are. A new spec goes into the first folder, and a capability that is in
 * both is read from the first.
 */
export function specFolders(root: string): [string, ...string[]] {
  const own = path.join(root, SPEC_FOLDER, 'specs')
  const openSpec = path.join(root, OPENSPEC_SPECS)
  const has = (name: string) => fs.existsSync(path.join(root, OPENSPEC_FOLDER, name))
  // Git keeps no empty folder, so an OpenSpec project has no `specs/` until its first archive.
  const usesOpenSpec =
    has('specs') || (['changes', 'config.yaml', 'project.md'].some(has) && !fs.existsSync(own))
  return usesOpenSpec ? [openSpec, own] : [own]
}

export function statusFile(root: string, change: string): string {
  return path.join(changeFolder(root, change), 'status.yaml')
}

export function locksFolder(root: string): string {
  return path.join(root, SPEC_FOLDER, 'locks')
}

/** The folder that a write to this file may not leave, relative to the project. */
export function writableFolderOf(root: string, file: string): string {
  const isOpenSpec = isInside(path.join(root, OPENSPEC_SPECS), path.resolve(root, file))
  return isOpenSpec ? OPENSPEC_SPECS : SPEC_FOLDER
}

/**
 * A path for messages: relative to the project's root if it is inside, and with forward slashes.
 */
export function projectPath(root: string, file: string): string {
  const absolute = path.resolve(root, file)
  if (!isInside(root, absolute)) return absolute
  return path.relative(root, absolute).split(path.sep).join('/')
}
