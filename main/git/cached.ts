import type { Environment } from '../system/environment'
import { git, type Checkout, type GitResult } from './core'

const KEEP_MS = 10_000

/** By environment, of which each request and each run has its own, so that a new one asks Git anew. */
const answers = new WeakMap<Environment, Map<string, { at: number; result: Promise<GitResult> }>>()

/** For a question that every task of a run asks, and whose answer seldom changes, such as a setting. */
export function gitCached(
  checkout: Checkout,
  args: string[],
  options?: { accept: number[] },
): Promise<GitResult> {
  const { folder, environment } = checkout
  const known =
    answers.get(environment) ?? new Map<string, { at: number; result: Promise<GitResult> }>()
  answers.set(environment, known)
  const now = performance.now()
  for (const [key, { at }] of known) if (now - at > KEEP_MS) known.delete(key)

  const key = [folder, ...args].join('\0')
  const answer = known.get(key) ?? { at: now, result: git(checkout, args, options) }
  known.set(key, answer)
  answer.result.catch(() => known.delete(key))
  return answer.result
}
