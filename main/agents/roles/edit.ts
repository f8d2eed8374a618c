import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Roles } from '#contract/roles'
import { encode } from '../../specs/encoding'
import { lineEndOf } from '../../specs/splice'
import { readTextFile } from '../../specs/text-file'
import { staysInOwnFolder } from '../../system/create-file'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { badInput, ProblemError, problemsOf } from '../../system/problem'
import { firstUsable, rolesIn, type RolesPlace } from './resolve'
import {
  keyIn,
  readRolesFile,
  ROLES_FOLDER,
  rolesFilePath,
  SCHEMA_VERSION,
  SCOPES,
  type RolesFile,
  type Scope,
} from './roles-file'

/** Sets roles in one scope's file and switches it on, keeping its other keys and its layout. Gives the file. */
export function setRoles(place: RolesPlace, scope: Scope, changes: Partial<Roles>): string {
  const { root, environment, config } = place
  const file = rolesFilePath(scope, root, environment)
  if (scope !== 'system') requireInside(root, file)
  const existing = readRolesFile(root, file)
  const content = existing?.content ?? inherited(place, scope)
  const enabled = keyIn(content, 'enabled') in content ? { enabled: true } : {}
  for (const [key, value] of Object.entries({ ...enabled, ...changes }))
    content[keyIn(content, key)] = value
  try {
    rolesIn(content, config)
  } catch (error) {
    throw new ProblemError(problemsOf(error).map((problem) => ({ ...problem, file })))
  }

  if (scope === 'session') keepOutOfGit(root, file)
  const bytes = encode(layOut(content, existing?.text), existing?.encoding)
  writeFileAtomic(unlessMissing(() => fs.realpathSync(file)) ?? file, bytes)
  return file
}

/** Creates the project's file, unless it exists. */
export function initRoles(place: RolesPlace): { file: string; created: boolean } {
  const file = rolesFilePath('project', place.root, place.environment)
  if (fs.existsSync(file)) return { file, created: false }
  return { file: setRoles(place, 'project', {}), created: true }
}

/** Deletes the session file, if there is one. */
export function clearSessionRoles({ root, environment }: RolesPlace) {
  const file = rolesFilePath('session', root, environment)
  requireInside(root, path.dirname(file))
  const removed = fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined
  if (removed) fs.rmSync(file)
  return { file, removed }
}

/** Roles files are not merged, so a new file starts as a copy of the roles that it overrides. */
function inherited(place: RolesPlace, scope: Scope): RolesFile['content'] {
  const below = SCOPES.slice(SCOPES.indexOf(scope) + 1)
  const { content, roles } = firstUsable(below, place)
  const own = { schemaVersion: SCHEMA_VERSION, enabled: true, ...roles }
  const spelled = Object.keys(own).map((key) => keyIn(content, key))
  const others = Object.entries(content).filter(([key]) => !spelled.includes(key))
  return { ...own, ...Object.fromEntries(others) }
}

function layOut(content: RolesFile['content'], before = ''): string {
  const indent = /^[ \t]+(?=")/m.exec(before)?.[0] ?? '  '
  return `${JSON.stringify(content, null, indent)}\n`.replaceAll('\n', lineEndOf(before))
}

function keepOutOfGit(root: string, file: string): void {
  const name = path.basename(file)
  const ignoreFile = path.join(path.dirname(file), '.gitignore')
  requireInside(root, ignoreFile)
  // A `.gitignore` that we create also lists itself, so that nothing new shows in `git status`.
  const { text = '/.gitignore\n', encoding } = readTextFile(root, ignoreFile) ?? {}
  if (text.split(/\r?\n/).some((line) => [name, `/${name}`, '*'].includes(line.trim()))) return
  const end = lineEndOf(text)
  const start = text === '' || text.endsWith('\n') ? '' : end
  writeFileAtomic(ignoreFile, encode(`${text}${start}/${name}${end}`, encoding))
}

/** A repository can hold links, and must not make us overwrite the user's other files. */
function requireInside(root: string, file: string): void {
  if (staysInOwnFolder(root, ROLES_FOLDER, file)) return
  throw badInput({
    file,
    message: msg('roles.linksOut', { folder: ROLES_FOLDER }),
    remedy: msg('file.replaceLink'),
  })
}
