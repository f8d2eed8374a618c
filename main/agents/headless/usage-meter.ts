import path from 'node:path'
import { z } from 'zod'
import { usageSchema, type Usage } from '#contract/usage'
import { readJsonFile, writeJsonFile } from '../../system/json'

const savedSchema = z.object({
  version: z.literal(1),
  conversation: z.string().nullable(),
  total: usageSchema,
})

export const NO_USAGE: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 }

export function combine(a: Usage, b: Usage, by: (a: number, b: number) => number): Usage {
  return {
    inputTokens: by(a.inputTokens, b.inputTokens),
    cachedTokens: by(a.cachedTokens, b.cachedTokens),
    outputTokens: by(a.outputTokens, b.outputTokens),
    costUsd: by(a.costUsd, b.costUsd),
  }
}

/** What a conversation's running total has grown by. The last total is on disk, to outlive a restart. */
export function growthOf(total: Usage, conversation: string | null, folder: string): Usage {
  const file = path.join(folder, 'usage-total.json')
  const saved = readJsonFile(file, savedSchema)
  writeJsonFile(file, { version: 1, conversation, total })
  const before = saved?.conversation === conversation ? saved.total : NO_USAGE
  return combine(total, before, (now, earlier) => Math.max(0, now - earlier))
}
