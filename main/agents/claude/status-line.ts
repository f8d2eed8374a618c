import { z } from 'zod'
import type { Environment } from '../../system/environment'
import { quoteForShell } from '../../system/programs/shell'
import { readAs, readOwnSettings } from './own-settings'

const settingsSchema = z.object({ statusLine: z.looseObject({ command: z.string() }) })

const windowSchema = z.object({ used_percentage: z.number(), resets_at: z.number() })
const statusSchema = z.object({
  cost: z.object({ total_cost_usd: z.number() }),
  /** Only a subscription has these. */
  rate_limits: z.record(z.string(), windowSchema.nullable().catch(null)).catch({}),
})
export type Status = z.infer<typeof statusSchema>

/**
 * Claude Code gives the cost only to the status line command. Ours saves its input, and then
 * passes it to the user's own command, whose output is shown.
 */
export function statusLineSetting(
  statusFile: string,
  cwd: string,
  environment: Environment,
): object {
  const own = readOwnSettings(cwd, environment, settingsSchema)[0]?.statusLine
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
