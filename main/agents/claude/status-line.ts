import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../system/environment'
import { unlessMissing } from '../../system/files'
import { parseJson } from '../../system/json'
import { quoteForShell } from '../../system/shell'

const settingsSchema = z.object({ statusLine: z.looseObject({ command: z.string() }) })

const windowSchema = z.object({ used_percentage: z.number(), resets_at: z.number() })
const statusSchema = z.object({
  cost: z.object({ total_cost_usd: z.number() }),
  /** Only a subscription has these. */
  rate_limits: z.record(z.string(), windowSchema.nullable().catch(null)).catch({}),
})
export type Status = z.infer<typeof statusSchema>

/**
 * No hook carries the cost, and only the status line is told it. Ours saves what it is told, and then
 * hands it to the user's own, whose output is what shows.
 */
export function statusLineSetting(
  statusFile: string,
  cwd: string,
  environment: Environment,
): object {
  const own = ownStatusLine(cwd, environment)
  const file = quoteForShell(statusFile)
  const lines = [
    'wavedeck_status=$(cat)',
    `printf %s "$wavedeck_status" > ${file}.$$ && mv -f ${file}.$$ ${file}`,
    ...(own ? [`printf '%s\\n' "$wavedeck_status" | (`, own.command, ')'] : []),
  ]
  return { ...own, type: 'command', command: lines.join('\n') }
}

export function readStatus(statusFile: string): Status | undefined {
  return readAs(statusFile, statusSchema)
}

function ownStatusLine(cwd: string, environment: Environment) {
  const userFolder =
    environment.CLAUDE_CONFIG_DIR ?? path.join(environment.HOME ?? os.homedir(), '.claude')
  const files = [
    path.join(cwd, '.claude', 'settings.local.json'),
    path.join(cwd, '.claude', 'settings.json'),
    path.join(userFolder, 'settings.json'),
  ]
  return files.map((file) => readAs(file, settingsSchema)?.statusLine).find(Boolean)
}

function readAs<T>(file: string, schema: z.ZodType<T>): T | undefined {
  const isFile = unlessMissing(() => fs.statSync(file).isFile())
  return isFile ? parseJson(fs.readFileSync(file, 'utf8'), schema) : undefined
}
