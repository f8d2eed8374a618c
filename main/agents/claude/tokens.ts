import { z } from 'zod'
import type { Usage } from '#contract/usage'

export const count = z.number().catch(0)

/** As Anthropic's API counts them, in a transcript and in a result alike. */
export const tokenCountsSchema = z.object({
  input_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  output_tokens: count,
})

export function tokensOf(counts: z.infer<typeof tokenCountsSchema>): Omit<Usage, 'costUsd'> {
  return {
    inputTokens: counts.input_tokens + counts.cache_creation_input_tokens,
    cachedTokens: counts.cache_read_input_tokens,
    outputTokens: counts.output_tokens,
  }
}
