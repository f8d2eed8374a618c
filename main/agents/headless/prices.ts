import { calcPrice } from '@pydantic/genai-prices'
import type { Usage } from '#contract/usage'

/** Adds the cost at list prices, by the first of these models whose prices are known. */
export function priced(usage: Usage, models: (string | null)[]): Usage {
  const { inputTokens, cachedTokens, outputTokens } = usage
  const tokens = {
    input_tokens: inputTokens + cachedTokens,
    cache_read_tokens: cachedTokens,
    output_tokens: outputTokens,
  }
  const prices = models.map((model) => model && calcPrice(tokens, model)?.total_price)
  return { ...usage, costUsd: prices.find((price) => typeof price === 'number') ?? 0 }
}
