import { z } from 'zod'

/** What a model was asked and answered. An agent that tells us nothing stays at zero. */
export const usageSchema = z.object({
  /** Not counting those that were read from the cache. */
  inputTokens: z.number(),
  cachedTokens: z.number(),
  outputTokens: z.number(),
  /** As the agent's own program estimates it, or else from its tokens at list prices. */
  costUsd: z.number(),
})
export type Usage = z.infer<typeof usageSchema>
