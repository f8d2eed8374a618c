import { msg } from '#contract/message'
import type { Explanation } from '../system/problem'

export const MAX_FILE_MEGABYTES = 5
export const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024

export const MAX_PLAN_LINES = 500_000
export const MAX_TASKS = 5_000
export const MAX_WAVE = 9_999
/** Counted after `ALL`, ranges and wildcards are expanded, which can square a plan's size. */
export const MAX_DEPENDENCIES = 500_000

export const MAX_YAML_DEPTH = 64
export const MAX_YAML_ALIASES = 200
/** The values that a file's aliases stand for, in all. */
export const MAX_YAML_ALIASED_VALUES = 10_000

/** `toLocaleString` would load the locale data at every start. */
export function formatLimit(limit: number): string {
  return String(limit).replace(/\B(?=(\d{3})+$)/g, ',')
}

/** A plan that is too large, with the advice to split it. */
export function overLimit(
  key: 'import.tooManyTasks' | 'plan.tooManyTasks' | 'plan.tooManyLines',
  limit: number,
): Explanation {
  return { message: msg(key, { limit: formatLimit(limit) }), remedy: msg('plan.split') }
}
