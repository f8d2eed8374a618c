import type { TaskView } from '#contract/task'
import type { Usage } from '#contract/usage'

export function sumUsage(usages: Usage[]): Usage {
  const sum = (key: keyof Usage) => usages.reduce((total, usage) => total + usage[key], 0)
  return {
    inputTokens: sum('inputTokens'),
    cachedTokens: sum('cachedTokens'),
    outputTokens: sum('outputTokens'),
    costUsd: sum('costUsd'),
  }
}

/** The agents' and the supervisor's together. */
export function totalUsage(tasks: TaskView[]): Usage {
  return sumUsage(tasks.flatMap(({ usage }) => [usage.agent, usage.supervisor]))
}

export function countTokens({ inputTokens, cachedTokens, outputTokens }: Usage): number {
  return inputTokens + cachedTokens + outputTokens
}

export function isUsed(usage: Usage): boolean {
  return usage.costUsd > 0 || countTokens(usage) > 0
}
