import type { Usage } from '#contract/usage'

export const NO_USAGE: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 }

export function addUsage(a: Usage, b: Partial<Usage>): Usage {
  return {
    inputTokens: a.inputTokens + (b.inputTokens ?? 0),
    cachedTokens: a.cachedTokens + (b.cachedTokens ?? 0),
    outputTokens: a.outputTokens + (b.outputTokens ?? 0),
    costUsd: a.costUsd + (b.costUsd ?? 0),
  }
}

/** The increase in a running total. A figure that has fallen counts as zero. */
export function usageSince(before: Usage, now: Usage): Usage {
  const growth = (field: keyof Usage) => Math.max(0, now[field] - before[field])
  return {
    inputTokens: growth('inputTokens'),
    cachedTokens: growth('cachedTokens'),
    outputTokens: growth('outputTokens'),
    costUsd: growth('costUsd'),
  }
}

export function formatDollars(usd: number): string {
  // A budget may be a fraction of a cent, and must not be shown as $0.00.
  return `$${usd > 0 && usd < 0.01 ? Number(usd.toPrecision(2)) : usd.toFixed(2)}`
}
