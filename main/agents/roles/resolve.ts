import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { z } from 'zod'
import { joined, msg } from '#contract/message'
import { englishJson } from '#contract/messages/render'
import type { Problem } from '#contract/problem'
import type { Roles, RolesView } from '#contract/roles'
import { readConfig, type Config } from '../../specs/config'
import type { Environment } from '../../system/environment'
import { errorCode } from '../../system/error-code'
import { badInput, problemsOf } from '../../system/problem'
import { defaultRoles, readRoles, ROLE_NAMES, type AgentsConfig, type RoleName } from './roles'
import {
  readRolesFile,
  rolesFilePath,
  SCHEMA_VERSION,
  SCOPES,
  valueOf,
  type RolesFile,
  type Scope,
} from './roles-file'

export interface RolesPlace {
  root: string
  environment: Environment
  config: AgentsConfig
}

export interface ResolvedRoles extends RolesView {
  /** Changes when a roles file or the default does. */
  signature: string
}

const enabledSchema = z.union([z.boolean(), z.stringbool()]).nullish()

/**
 * The first usable file supplies all the roles. It never throws, and costs three `stat`s and at
 * most three small reads.
 */
export function resolveRoles(
  root: string,
  environment: Environment,
  config: AgentsConfig,
): ResolvedRoles {
  // Taken first, so that an edit made during the read changes the next signature.
  const stamps = SCOPES.map((scope) => stampOf(rolesFilePath(scope, root, environment)))
  const { source, roles, skipped } = firstUsable(SCOPES, { root, environment, config })
  const hash = createHash('sha256').update(JSON.stringify([stamps, source, roles]))
  return { source, roles, skipped, signature: hash.digest('hex').slice(0, 16) }
}

/** For a command that needs no engine. */
export function readConfigWithRoles(root: string, environment: Environment): Config {
  const config = readConfig(root)
  return withRoles(config, resolveRoles(root, environment, config))
}

export function withRoles(config: Config, { source, roles }: ResolvedRoles): Config {
  return { ...config, roles: source === 'default' ? null : roles }
}

export function firstUsable(
  scopes: readonly Scope[],
  { root, environment, config }: RolesPlace,
): Omit<ResolvedRoles, 'signature'> & Pick<RolesFile, 'content'> {
  const skipped: ResolvedRoles['skipped'] = []
  for (const scope of scopes) {
    const file = rolesFilePath(scope, root, environment)
    try {
      const content = readRolesFile(root, file)?.content
      if (content)
        return { source: `${scope}:${file}`, roles: rolesIn(content, config), skipped, content }
    } catch (error) {
      const words = problemsOf(error).flatMap(({ message, remedy }) => [message, remedy ?? []])
      skipped.push({ file, reason: joined(words.flat(), 'sentences') })
    }
  }
  return { source: 'default', roles: defaultRoles(config), skipped, content: {} }
}

/** Throws the reason if the file is not to be used. */
export function rolesIn(content: RolesFile['content'], config: AgentsConfig): Roles {
  const enabled = enabledSchema.safeParse(valueOf(content, 'enabled'))
  if (!enabled.success) throw badInput({ message: msg('roles.badEnabled') })
  if (enabled.data === false) throw badInput({ message: msg('roles.disabled') })
  const entries = ROLE_NAMES.map((role): [RoleName, unknown] => [role, valueOf(content, role)])
  return { ...defaultRoles(config), ...readRoles(entries, config) }
}

/** Tells a model, in one line, who does what. */
export function rolesLine(root: string, { source, roles, skipped }: ResolvedRoles): string {
  const message = {
    proto: 'cca.roles.v1',
    source,
    repoRoot: root,
    roles: { schemaVersion: SCHEMA_VERSION, enabled: true, ...roles },
    ...(skipped.length > 0 ? { skipped } : {}),
  }
  return `[CCA_ROLES_V1] ${englishJson(message)}`
}

function stampOf(file: string): string {
  try {
    const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false })
    return stats ? `${file} ${stats.mtimeNs} ${stats.size}` : ''
  } catch (error) {
    return `${file} ${errorCode(error)}`
  }
}

export function skippedRoles({ skipped }: RolesView): Problem[] {
  return skipped.map(({ file, reason }) => ({
    code: 'bad_input',
    file,
    message: msg('roles.skipped', { reason }),
  }))
}
