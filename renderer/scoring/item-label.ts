import type { ItemView } from '#contract/task'

const CLAUSE_START = /[(（][^()（）:：]*[:：][\s`]*$/
const CLAUSE_END = /^[\s`]*[)）]/

export function wholeText({ text, wrapped }: Pick<ItemView, 'text' | 'wrapped'>): string {
  return wrapped ? `${text} ${wrapped}` : text
}

/** An item's text without its bracketed `verify:` clause, since the command is shown below it. */
export function itemLabel(item: Pick<ItemView, 'text' | 'wrapped' | 'verify'>): string {
  const [text, { verify }] = [wholeText(item), item]
  const index = verify === null ? -1 : text.lastIndexOf(verify)
  if (verify === null || index < 0) return text

  const before = text.slice(0, index)
  const after = text.slice(index + verify.length)
  if (!CLAUSE_START.test(before) || !CLAUSE_END.test(after)) return text
  return before.replace(CLAUSE_START, '').trimEnd() + after.replace(CLAUSE_END, '') || text
}
