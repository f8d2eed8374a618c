import { msg } from '#contract/message'
import type { Explanation } from '../../system/problem'
import { quote } from '../findings'
import { SAFE_NAME_RULE, whyUnsafe } from '../safe-name'

const MAX_WORDS = 3
const MAX_SLUG_LETTERS = 20
const FILLERS = new Set(['A', 'AN', 'THE', 'AND', 'OR', 'OF', 'FOR', 'TO', 'IN', 'ON', 'WITH'])

/** An id such as `07-DRAW-PICKER`, safe as a branch and a folder whatever the name holds. */
export function makeTaskId(number: number, name: string): string {
  const words =
    name
      .normalize('NFKC')
      // The marks that make a character an emoji are not read in a heading.
      .replace(/\p{Variation_Selector}|\u20e3/gu, '')
      .toUpperCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []
  const [first = 'TASK', ...others] = words.filter((word) => !FILLERS.has(word))
  let slug = [...first].slice(0, MAX_SLUG_LETTERS).join('')
  for (const word of others.slice(0, MAX_WORDS - 1)) {
    if (slug.length + word.length >= MAX_SLUG_LETTERS) break
    slug += `-${word}`
  }
  return `${String(number).padStart(2, '0')}-${slug}`
}

/** Why an id cannot name a branch and a folder, if it cannot. */
export function unsafeId(id: string): Explanation | undefined {
  const why = whyUnsafe(id)
  if (why) return { message: msg('plan.unsafeId', { id: quote(id), why }), remedy: SAFE_NAME_RULE }
}
