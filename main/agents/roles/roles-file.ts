import os from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import { quote } from '../../specs/findings'
import { readTextFile, type DecodedText } from '../../specs/text-file'
import type { Environment } from '../../system/environment'
import { badInput, messageOf } from '../../system/problem'
import { oneLine } from '../../system/text'
import { simplified } from './roles'

/** In the order that they are tried. */
export const SCOPES = ['session', 'project', 'system'] as const
export type Scope = (typeof SCOPES)[number]

export const ROLES_FOLDER = '.autoflow'
export const SCHEMA_VERSION = 1

export interface RolesFile extends DecodedText {
  content: Record<string, unknown>
}

export function rolesFilePath(scope: Scope, root: string, environment: Environment): string {
  if (scope === 'session') return path.join(root, ROLES_FOLDER, 'roles.session.json')
  if (scope === 'project') return path.join(root, ROLES_FOLDER, 'roles.json')
  const { XDG_CONFIG_HOME: configHome = '', HOME: home = os.homedir() } = environment
  const folder = path.isAbsolute(configHome) ? configHome : path.join(home, '.config')
  return path.join(folder, 'cca', 'roles.json')
}

/** Undefined where there is none. Throws if it is not a roles file of a version that we know. */
export function readRolesFile(root: string, file: string): RolesFile | undefined {
  const read = readTextFile(root, file)
  if (!read) return undefined
  const content = z.record(z.string(), z.unknown()).safeParse(parse(read.text, file)).data
  if (!content)
    throw badInput({ file, message: msg('roles.notAnObject'), remedy: msg('roles.mendOrDelete') })
  const version = valueOf(content, 'schemaVersion')
  if (version === SCHEMA_VERSION || version === String(SCHEMA_VERSION)) return { ...read, content }
  throw badInput({
    file,
    message:
      version === undefined
        ? msg('roles.noVersion')
        : msg('roles.wrongVersion', { version: quote(JSON.stringify(version)) }),
    remedy: msg('roles.expectedVersion', { version: SCHEMA_VERSION }),
  })
}

function parse(text: string, file: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw badInput({
      file,
      message: text.trim()
        ? msg('roles.invalidJson', { why: oneLine(messageOf(error)) })
        : msg('roles.empty'),
      remedy: msg('roles.mendOrDelete'),
    })
  }
}

/** A key as the file spells it. */
export function keyIn(content: RolesFile['content'], key: string): string {
  if (Object.hasOwn(content, key)) return key
  return Object.keys(content).find((each) => simplified(each) === simplified(key)) ?? key
}

export function valueOf(content: RolesFile['content'], key: string): unknown {
  return content[keyIn(content, key)]
}
