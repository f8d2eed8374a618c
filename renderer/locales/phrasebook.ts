/** `{0}` takes any text, and `{#0}` only a number. */
const GAP = /\{(#?)(\d+)\}/g
const NUMBER = /^\d+(\.\d+)?$/
/** Where the engine joins a place, a cause and a remedy, or several causes. */
const JOINT = /(?<=[.?] |; |: )/
/** A gap may hold another sentence, and a list is taken apart one member at a time. */
const MAX_DEPTH = 12
const MAX_LENGTH = 2000

interface Pattern {
  /** The text around the gaps. */
  fixed: string[]
  takesNumber: boolean[]
  translation: string
}

/**
 * Translates what the engine says. It words each problem once, in English, for the command line, logs and
 * agents too, so the English is the key, with a gap for each value. What is not known stays as it is.
 */
export class Phrasebook {
  private readonly whole: Map<string, string>
  private readonly patterns: Pattern[]

  constructor(entries: Record<string, string>) {
    this.whole = new Map(Object.entries(entries))
    const fixedLength = ({ fixed }: Pattern) => fixed.join('').length
    this.patterns = Object.entries(entries)
      .map(([english, translation]) => ({
        fixed: english.split(/\{#?\d+\}/),
        takesNumber: [...english.matchAll(GAP)].map(([, mark]) => mark === '#'),
        translation,
      }))
      .filter(({ fixed }) => fixed.length > 1)
      .sort((a, b) => fixedLength(b) - fixedLength(a))
  }

  translate(text: string, depth = 0): string {
    if (depth > MAX_DEPTH || text.length > MAX_LENGTH) return text
    return this.lookUp(text, depth) ?? this.translateParts(text, depth)
  }

  /** Undefined unless one entry covers all of the text. */
  lookUp(text: string, depth = 0): string | undefined {
    const known = this.whole.get(text)
    if (known !== undefined) return known
    for (const pattern of this.patterns) {
      const values = valuesIn(text, pattern)
      if (!values) continue
      const filling = values.map((value, index) =>
        isQuoted(pattern, index) ? value : this.translate(value, depth + 1),
      )
      return pattern.translation.replace(
        GAP,
        (_gap, _mark, index: string) => filling[Number(index)] ?? '',
      )
    }
    return undefined
  }

  /** From the end, since a remedy may itself be several sentences. */
  private translateParts(text: string, depth: number): string {
    const parts = text.split(JOINT)
    for (let start = 1; start < parts.length; start++) {
      const ending = parts.slice(start).join('')
      // A last part that is not known, such as what a program printed, is passed over.
      const last = this.lookUp(ending, depth) ?? (start === parts.length - 1 ? ending : undefined)
      if (last === undefined) continue
      const [, before = '', joint = ''] =
        /^(.*?)([;:]? )$/s.exec(parts.slice(0, start).join('')) ?? []
      const first = this.translate(before, depth + 1)
      return first + (first === before ? joint : inChinese(joint, first)) + last
    }
    return text
  }
}

/** What stands in quotes or backticks is a name or a command of the user's. */
function isQuoted({ fixed }: Pattern, gap: number): boolean {
  return /["`]$/.test(fixed[gap] ?? '')
}

/** Full-width marks bring their own space. */
function inChinese(joint: string, after: string): string {
  if (joint === ' ') return /[。？]$/.test(after) ? '' : joint
  return joint === '; ' ? '；' : '：'
}

/** What stands in the gaps, if the text fits. No value may run on into the next sentence. */
function valuesIn(text: string, { fixed, takesNumber }: Pattern): string[] | undefined {
  const [first = '', ...between] = fixed
  const last = between.pop() ?? ''
  const fits = text.length >= first.length + last.length && text.startsWith(first)
  if (!fits || !text.endsWith(last)) return undefined
  let remaining = text.slice(first.length, text.length - last.length)
  const values: string[] = []
  for (const words of between) {
    const at = words === '' ? remaining.length : remaining.indexOf(words)
    if (at < 0) return undefined
    values.push(remaining.slice(0, at))
    remaining = remaining.slice(at + words.length)
  }
  values.push(remaining)
  const isSound = (value: string, index: number) =>
    takesNumber[index] ? NUMBER.test(value) : !/\. [A-Z`]|^`.*; `/.test(value)
  return values.every(isSound) ? values : undefined
}
