import { withoutEscapeCodes } from '../system/escape-codes'

const MAX_WORDS = 5
const MAX_LENGTH = 36
const FILLERS = /^(a|an|the|to|of|for|in|on|so|that|i|we|want|would|like|please|should|be|can)$/
/** A name that is cut after one of these reads as broken off. */
const DANGLING = /(-(and|or|but|with|without|from|by|at|as|into|when|if))+$/

/** "Let users add tags to a note" gives `let-users-add-tags-note`. Chinese stays Chinese. */
export function nameFrom(description: string, fallback = 'change'): string {
  const plain = withoutEscapeCodes(description)
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize()
    .toLowerCase()
  const words = (plain.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !FILLERS.test(word))
  const start = words.slice(0, MAX_WORDS).join('-').replace(DANGLING, '')
  const name = [...start].slice(0, MAX_LENGTH).join('')
  // A name has a limit in bytes too, which Chinese reaches sooner.
  const short =
    Buffer.byteLength(name) > 2 * MAX_LENGTH ? [...name].slice(0, MAX_LENGTH / 2).join('') : name
  return short.replace(/-+$/, '') || fallback
}

/** The first of `stem`, `stem-2`, `stem-3` and so on that is free. */
export function firstFree(stem: string, isFree: (name: string) => boolean): string {
  let name = stem
  for (let count = 2; !isFree(name); count++) name = `${stem}-${count}`
  return name
}
