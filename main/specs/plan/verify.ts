export interface VerifyClause {
  /** Several commands of one item are joined, so that each must pass. */
  command: string
  /** The item's text without its clauses. */
  claim: string
}

/** An item with more than this is not one that a person wrote. */
const MAX_CLAUSES = 20
/** The word and its colon, with any emphasis around either. */
const LABEL =
  /(?<lead>^|[(（]\s*|[\s,;，；])[*_]{0,3}(?<word>verify|验证)[*_]{0,3}\s*[:：][*_]{0,3}\s*/giu
const NEXT_COMMAND = /^\s*(?:[,;，；、]|and\b|then\b|&&)\s*(?:(?:and|then)\s+)?(?=`)/i

interface Command {
  command: string
  after: string
}

/** Finds the commands in an item such as "It builds (verify: `make`)". Each of `parts` is a paragraph or a sub-bullet. */
export function findVerify(...parts: string[]): VerifyClause | null {
  const commands: string[] = []
  const claims = parts.map((part, index) => takeClauses(part, commands, { isBelow: index > 0 }))
  const distinct = [...new Set(commands)]
  if (distinct.length === 0) return null
  // In brackets, one command's `cd` or `||` cannot reach the next.
  const guarded = distinct.map((command) =>
    /[;|&#\n]|\b(cd|exit)\b/.test(command)
      ? `(${command}${/[#\n]/.test(command) ? '\n' : ''})`
      : command,
  )
  return {
    command: distinct.length === 1 ? distinct.join('') : guarded.join(' && '),
    claim: claims[0] ?? '',
  }
}

/** Whether a text has a label that is followed by code, and so was meant as a command. */
export function mentionsVerify(text: string): boolean {
  return /verify[*_]{0,3}\s*[:：][*_\s]{0,6}`/i.test(text)
}

/** Adds the text's commands to the list, and gives the rest of it. */
function takeClauses(text: string, commands: string[], { isBelow }: { isBelow: boolean }): string {
  let claim = ''
  let position = 0
  for (const label of [...text.matchAll(LABEL)].slice(0, MAX_CLAUSES)) {
    if (label.index < position) continue
    const { lead = '', word } = label.groups ?? {}
    const isBracketed = /[(（]/.test(lead)
    const rest = text.slice(label.index + label[0].length)
    // In Chinese, the word also starts ordinary notes.
    const startsLine = isBelow && label.index === 0
    if (word === '验证' && !isBracketed && !startsLine) continue
    const found = rest.startsWith('`')
      ? codeSpans(rest)
      : isBracketed && word !== '验证'
        ? [upToClosingBracket(rest)]
        : []
    const after = found.at(-1)?.after
    if (after === undefined) continue
    // Without brackets, code in mid-sentence is more likely a name than a command.
    const ends = /^[*_\s.。,;，；]*($|(and\s+)?[(（]?[*_]*verify)/i.test(after)
    if (!isBracketed && !startsLine && !ends) continue

    commands.push(...found.flatMap((each) => each?.command || []))
    claim += `${text.slice(position, label.index)} `
    position = text.length - after.length
  }
  return claim + text.slice(position)
}

function codeSpans(text: string): Command[] {
  const ticks = /^`+/.exec(text)?.[0] ?? '`'
  const close = text.indexOf(ticks, ticks.length)
  if (close === -1) return []
  const after = text.slice(close + ticks.length)
  const next = NEXT_COMMAND.exec(after)?.[0]
  const others = next ? codeSpans(after.slice(next.length, 10_000)) : []
  return [{ command: text.slice(ticks.length, close).trim(), after }, ...others]
}

function upToClosingBracket(text: string): Command | undefined {
  let depth = 1
  for (const { 0: bracket, index } of text.matchAll(/[()（）]/g)) {
    depth += '(（'.includes(bracket) ? 1 : -1
    if (depth === 0) return { command: text.slice(0, index).trim(), after: text.slice(index + 1) }
  }
  return undefined
}
