import path from 'node:path'
import { z } from 'zod'
import { usageSchema, type Usage } from '#contract/usage'
import { readJsonFile, writeJsonFile } from '../../system/json'
import { NO_USAGE, usageSince } from '../usage'

const savedSchema = z.object({
  version: z.literal(1),
  conversation: z.string().nullable(),
  total: usageSchema,
})

/**
 * The increase in a conversation's running total. The last total is saved, so that it survives a
 * restart.
 */
export function usageIncrease(total: Usage, conversation: string | null, folder: string): Usage {
  const file = path.join(folder, 'usage-total.json')
  const saved = readJsonFile(file, savedSchema)
  writeJsonFile(file, { version: 1, conversation, total })
  const before = saved?.conversation === conversation ? saved.total : NO_USAGE
  return usageSince(before, total)
}
