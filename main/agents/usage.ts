import { usageSchema, type Usage } from '#contract/usage'

export const NO_USAGE: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 }

export function addUsage(a: Usage, b: Partial<Usage>): Usage {
  return usageOf((field) => a[field] + (b[field] ?? 0))
}

/** The increase in a running total. A figure that has fallen counts as zero. */
export function usageSince(before: Usage, now: Usage): Usage {
  return usageOf((field) => Math.max(0, now[field] - before[field]))
}

function usageOf(amount: (field: keyof Usage) => number): Usage {
  const usage = { ...NO_USAGE }
  for (const field of usageSchema.keyof().options) usage[field] = amount(field)
  return usage
}

export function formatDollars(usd: number): string {
  // A budget may be a fraction of a cent, and must not be shown as $0.00.
  return `$${usd > 0 && usd < 0.01 ? Number(usd.toPrecision(2)) : usd.toFixed(2)}`
}
