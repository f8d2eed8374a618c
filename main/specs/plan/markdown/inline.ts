/** A piece of a line, with its place in the whole text so that it can be replaced. */
export interface Span {
  start: number
  end: number
  text: string
}

/** The trimmed part of `text`, which lies at `offset`. An empty one sits after the first space. */
export function trimmedSpan(text: string, offset: number): Span {
  const trimmed = text.trim()
  const indent = trimmed === '' ? Math.min(text.length, 1) : text.length - text.trimStart().length
  return { start: offset + indent, end: offset + indent + trimmed.length, text: trimmed }
}

/** Text without links, code marks and emphasis. A trailing `*` stays, since it is a wildcard. */
export function withoutMarkup(markdown: string): string {
  if (!/[[`*_\\]/.test(markdown)) return markdown.trim()
  return markdown
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|`/g, '')
    .trim()
    .replace(/^(__|[*_])(.+)\1$/, '$2')
    .replace(/\\([_*|.-])/g, '$1')
}

/** Text without its notes in brackets. */
export function withoutNotes(text: string): string {
  return text.replace(/[(（][^()（）]*[)）]/g, ' ')
}

/** Only the letters of a label, so that its case, width, spacing and decoration do not matter. */
export function labelKey(label: string): string {
  return withoutNotes(label).normalize('NFKC').toLowerCase().replace(/\P{L}/gu, '')
}

/** Ids that share a key would be one file on macOS and Windows, or differ by an invisible emoji mark. */
export function idKey(id: string): string {
  return id.replaceAll('\ufe0f', '').normalize('NFKC').toLowerCase()
}

export function isChinese(text: string): boolean {
  return /\p{Script=Han}/u.test(text)
}

/** Looks a label up among the spellings of each meaning, which are given as `labelKey` writes them. */
export function vocabulary<Meaning extends string>(
  spellings: Record<Meaning, string[]>,
): (label: string) => Meaning | undefined {
  const meanings = new Map<string, Meaning>()
  for (const meaning in spellings) {
    for (const spelling of spellings[meaning]) meanings.set(spelling, meaning)
  }
  return (label) => meanings.get(labelKey(label))
}
