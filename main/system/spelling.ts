import { msg, type Message } from '#contract/message'

/** A "Did you mean …?" for the name closest to `written`, if one is close enough. */
export function didYouMean(written: string, names: string[]): Message | undefined {
  const meant = closest(written, names)
  return meant === undefined ? undefined : msg('text.didYouMean', { meant })
}

function closest(written: string, names: string[]): string | undefined {
  const word = written.toLowerCase()
  const within = (edits: number) =>
    names.find((name) => isWithinEdits(word, name.toLowerCase(), edits))
  const begun = names.filter((name) => name.toLowerCase().startsWith(word))
  return (
    within(0) ??
    within(1) ??
    (word.length >= 3 && begun.length === 1 ? begun[0] : undefined) ??
    (word.length >= 5 ? within(2) : undefined)
  )
}

/** An edit adds, drops or changes one letter, or swaps two. */
export function isWithinEdits(a: string, b: string, edits: number): boolean {
  if (a === b) return true
  if (edits === 0 || Math.abs(a.length - b.length) > edits) return false
  if (a[0] === b[0]) return isWithinEdits(a.slice(1), b.slice(1), edits)
  const swapped = a[0] === b[1] && a[1] === b[0]
  return (
    isWithinEdits(a.slice(1), b, edits - 1) ||
    isWithinEdits(a, b.slice(1), edits - 1) ||
    isWithinEdits(a.slice(1), b.slice(1), edits - 1) ||
    (swapped && isWithinEdits(a.slice(2), b.slice(2), edits - 1))
  )
}
