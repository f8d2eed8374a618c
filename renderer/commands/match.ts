/** Lower case and without accents, so that `resume` finds `Résumé`. */
function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
}

const WORD_BREAK = /[^\p{L}\p{N}]+/u

export interface Searchable {
  label: string
  /** Also searched, but ranked below matches in the label. */
  keywords?: string
  blocked?: string | undefined
}

/** The entries that hold every word of the query, best first. What cannot be chosen comes last. */
export function rank<Entry extends Searchable>(entries: Entry[], query: string): Entry[] {
  const wanted = fold(query).split(/\s+/).filter(Boolean)
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry, wanted) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => Number(isBlocked(a.entry)) - Number(isBlocked(b.entry)) || b.score - a.score)
    .map(({ entry }) => entry)
}

function isBlocked({ blocked }: Searchable): boolean {
  return blocked !== undefined
}

function scoreOf({ label, keywords = '' }: Searchable, wanted: string[]): number {
  if (wanted.length === 0) return 1
  const name = fold(label)
  const phrase = wanted.join(' ')
  if (name === phrase) return 5
  if (name.startsWith(phrase)) return 4

  const words = name.split(WORD_BREAK)
  if (wanted.every((part) => words.some((word) => word.startsWith(part)))) return 3
  if (wanted.every((part) => name.includes(part))) return 2
  const everything = `${name} ${fold(keywords)}`
  return wanted.every((part) => everything.includes(part)) ? 1 : 0
}
