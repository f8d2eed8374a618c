import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../system/environment'
import { unlessMissing } from '../../system/files'
import { parseJson } from '../../system/json'

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
}

const rules = z.array(z.string()).catch([])
const permissionsSchema = z.object({
  permissions: z.object({ allow: rules, ask: rules, deny: rules }),
})
export type OwnRules = z.infer<typeof permissionsSchema>['permissions']

export function claudeHome(environment: Environment): string {
  return environment.CLAUDE_CONFIG_DIR ?? path.join(environment.HOME ?? os.homedir(), '.claude')
}

/** The user's own settings files that match the schema, highest precedence first. */
export function readOwnSettings<T>(
  folder: string,
  environment: Environment,
  schema: z.ZodType<T>,
): T[] {
  const files = [
    path.join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-settings.json'),
    path.join(folder, '.claude', 'settings.local.json'),
    path.join(folder, '.claude', 'settings.json'),
    path.join(claudeHome(environment), 'settings.json'),
  ]
  return files.flatMap((file) => readAs(file, schema) ?? [])
}

/** What the user has told Claude Code to allow, ask and deny. */
export function readOwnRules(folder: string, environment: Environment): OwnRules {
  const all = readOwnSettings(folder, environment, permissionsSchema)
  const gather = (kind: keyof OwnRules) => all.flatMap((each) => each.permissions[kind])
  return { allow: gather('allow'), ask: gather('ask'), deny: gather('deny') }
}

export function readAs<T>(file: string, schema: z.ZodType<T>): T | undefined {
  const isFile = unlessMissing(() => fs.statSync(file).isFile())
  return isFile ? parseJson(fs.readFileSync(file, 'utf8'), schema) : undefined
}
