export interface Piece {
  kind: 'text' | 'space' | 'hidden'
  /** For a hidden character, the sign that stands for it. */
  text: string
}

/** Controls, direction marks, separators, and whatever else a font draws as nothing. */
const UNSEEN = /([\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u
/** The same without spaces, tabs and line feeds. */
const UNSEEN_IN_TEXT = new RegExp(`(?![ \\t\\n])${UNSEEN.source}`, 'u')

const signs: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

function signFor(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase()
  return signs[character] ?? `U+${hex.padStart(4, '0')}`
}

/** Splits a command so that no character of it can hide, or reorder what the user reads. */
export function reveal(value: string, { keepsLayout = false } = {}): Piece[] {
  const unseen = keepsLayout ? UNSEEN_IN_TEXT : UNSEEN
  const parts = value.split(unseen).filter((part) => part !== '')
  return parts.map((part) => {
    if (part === ' ') return { kind: 'space', text: part }
    if (unseen.test(part)) return { kind: 'hidden', text: signFor(part) }
    return { kind: 'text', text: part }
  })
}
