import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import { unlessMissing } from '../../system/files'

/** A JSON string is a TOML string too. */
export const toml = (text: string) => JSON.stringify(text)

export function tomlTable(entries: Record<string, string>): string {
  const pairs = Object.entries(entries).map(([key, value]) => `${toml(key)}=${toml(value)}`)
  return `{${pairs.join(',')}}`
}

export function codexHome(environment: Environment): string {
  return environment.CODEX_HOME || path.join(environment.HOME || os.homedir(), '.codex')
}

/** The text of the user's `config.toml`. */
export function readUsersConfig(environment: Environment): string {
  return (
    unlessMissing(() =>
      fs.readFileSync(path.join(codexHome(environment), 'config.toml'), 'utf8'),
    ) ?? ''
  )
}
