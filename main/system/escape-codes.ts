import { diffArrays } from 'diff'

/* eslint-disable no-control-regex -- escape codes are what this file is about */

/** Node's `stripVTControlCharacters` leaves parts of links and of colours such as `38:5:1` behind. */
const ESCAPE_CODE = new RegExp(
  [
    /(?:\x1b\[|\x9b)[0-?]*[ -/]?[@-~]/, // a colour, a cursor move or a mode
    /\x1b[\]PX^_][^\x07\x1b\r\n]*(?:\x07|\x1b\\)/, // a link, a title or a prompt's mark
    /\x1b(?:[()*+][0-~]|[78=>\\cDEM])?/, // a character set, a saved cursor, or Esc alone
    /[\x0e\x0f]/, // `tput sgr0` ends with one of these under screen and tmux
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)
/** Past this many changed lines, comparing two texts would take long. */
const MAX_EDITS = 2000

/** Text without the terminal codes that come along when it is pasted or redirected. */
export function withoutEscapeCodes(text: string): string {
  return text.replace(ESCAPE_CODE, '')
}

/** Gives the lines that an edit did not change their codes back. `edited` was made without them. */
export function withEscapeCodesOf(original: string, edited: string): string {
  if (withoutEscapeCodes(original) === original) return edited
  const written = linesOf(original)
  const plain = written.map(withoutEscapeCodes)
  const parts = diffArrays(plain, linesOf(edited), { maxEditLength: MAX_EDITS })
  if (!parts) return edited
  let at = 0
  return parts
    .flatMap(({ added, removed, value }) => {
      if (added) return value
      at += value.length
      return removed ? [] : written.slice(at - value.length, at)
    })
    .join('')
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/)
}
