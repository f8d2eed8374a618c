import { inEnglish } from '#contract/messages/render'
import type { Review } from '#contract/review'

/** Texts that share this much of their wording say the same thing. */
const SAME_WORDING = 0.9
/** One failure to answer may be chance. The next is not waited for. */
const MAX_SILENCES = 2

export type Deadlock = 'silent' | 'repeating' | 'exhausted'

/** Why a person must take over after these reviews, the last of which did not approve. Oldest first. */
export function deadlockAfter(reviews: Review[], maxIterations: number): Deadlock | undefined {
  const last = reviews.at(-1)
  const recent = reviews.slice(-MAX_SILENCES)
  if (recent.length === MAX_SILENCES && recent.every(({ verdict }) => verdict === 'none'))
    return 'silent'

  const earlier = reviews
    .slice(0, -1)
    .filter(({ verdict, by }) => verdict === 'refused' && by === last?.by)
  if (
    last?.verdict === 'refused' &&
    earlier.some(({ feedback }) => saysTheSame(inEnglish(feedback), inEnglish(last.feedback)))
  )
    return 'repeating'

  const spent = reviews.filter(({ verdict }) => verdict !== 'approved').length
  if (spent < maxIterations) return undefined
  return last?.verdict === 'none' ? 'silent' : 'exhausted'
}

/** Compares pairs of words, and of Chinese characters, so that one changed name in a short text counts. */
export function saysTheSame(first: string, second: string): boolean {
  const [a, b] = [pairsOf(first), pairsOf(second)]
  const shared = [...a].filter((pair) => b.has(pair)).length
  return shared >= SAME_WORDING * Math.max(a.size, b.size)
}

function pairsOf(text: string): Set<string> {
  const words =
    text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? []
  return new Set(words.map((word, index) => `${words[index - 1] ?? ''} ${word}`))
}
