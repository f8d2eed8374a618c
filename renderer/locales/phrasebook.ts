const GAP = /\{(\d+)\}/
/** Where the engine joins a place, a cause and a remedy, or several causes. */
const JOINT = /(?<=[.?] |; |: )/
/** A gap may hold another sentence, which seldom holds a third. */
const MAX_DEPTH = 3
const MAX_LENGTH = 2000

interface Pattern {
  /** The text around the gaps. */
  fixed: string[]
  translation: string
}

/**
 * Translates what the engine says. It words each problem once, in English, for the command line, logs and
 * agents too, so the English is the key, with `{0}` for each value. What is not known stays as it is.
 */
export class Phrasebook {
  private readonly whole: Map<string, string>
  private readonly patterns: Pattern[]

  constructor(entries: Record<string, string>) {
    this.whole = new Map(Object.entries(entries))
    const fixedLength = ({ fixed }: Pattern) => fixed.join('').length
    this.patterns = Object.entries(entries)
      .filter(([english]) => GAP.test(english))
      .map(([english, translation]) => ({ fixed: english.split(/\{\d+\}/), translation }))
      .sort((a, b) => fixedLength(b) - fixedLength(a))
  }

  translate(text: string, depth = 0): string {
    if (depth > MAX_DEPTH || text.length > MAX_LENGTH) return text
    return this.lookUp(text, depth) ?? this.translateParts(text, depth)
  }

  /** From the end, since a remedy may itself be several sentences. */
  private translateParts(text: string, depth: number): string {
    const parts = text.split(JOINT)
    for (let start = 1; start < parts.length; start++) {
      const last = this.lookUp(parts.slice(start).join(''), depth)
      if (last === undefined) continue
      const [, before = '', joint = ''] =
        /^(.*?)([;:]? )$/s.exec(parts.slice(0, start).join('')) ?? []
      return this.translate(before, depth + 1) + joint + last
    }
    return text
  }

  private lookUp(text: string, depth: number): string | undefined {
    const known = this.whole.get(text)
    if (known !== undefined) return known
    for (const { fixed, translation } of this.patterns) {
      const values = valuesIn(text, fixed)
      if (!values) continue
      return translation.replace(new RegExp(GAP, 'g'), (_gap, index: string) =>
        this.translate(values[Number(index)] ?? '', depth + 1),
      )
    }
    return undefined
  }
}

/** What stands in the gaps, if the text fits. No value may run on into the next sentence. */
function valuesIn(text: string, [first = '', ...rest]: string[]): string[] | undefined {
  const last = rest.pop() ?? ''
  const fits = text.length >= first.length + last.length && text.startsWith(first)
  if (!fits || !text.endsWith(last)) return undefined
  let remaining = text.slice(first.length, text.length - last.length)
  const values: string[] = []
  for (const fixed of rest) {
    const at = fixed === '' ? remaining.length : remaining.indexOf(fixed)
    if (at < 0) return undefined
    values.push(remaining.slice(0, at))
    remaining = remaining.slice(at + fixed.length)
  }
  values.push(remaining)
  return values.some((value) => /\. [A-Z`]|^`.*; `/.test(value)) ? undefined : values
}
