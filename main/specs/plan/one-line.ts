import { withoutEscapeCodes } from '../../system/escape-codes'

/** Text without line breaks and other characters that cannot be seen. */
export function withoutBreaks(text: string): string {
  return withoutEscapeCodes(text)
    .replace(/[\u200b\u2060]/g, '')
    .split(/[\p{Cc}\u2028\u2029]/u)
    .map((part) => part.trim())
    .filter((part) => part !== '')
    .join(' ')
}

/** Code spans hide no text, and stay as they are. */
export function escapeComments(text: string): string {
  if (!text.includes('<!--')) return text
  return text.replace(/`+[^`]*`+|\\<|<!--/g, (found) => (found === '<!--' ? '\\<!--' : found))
}

/** The text of an item, or the value of a field. */
export function lineText(text: string): string {
  return escapeComments(withoutBreaks(text))
}

export function cellText(text: string): string {
  return lineText(text).replace(/(?<!\\)[|｜]|\\$/g, (found) =>
    found === '\\' ? '\\ ' : `\\${found}`,
  )
}

/** A task's name as its heading has it. */
export function nameText(name: string): string {
  return withoutBreaks(name).replace(
    /\\(?=[\\*#<])|\*(?=\*)|(?<=\*)\*|<(?=!--)|(?<=^|\s)#(?=#*$)/g,
    '\\$&',
  )
}
