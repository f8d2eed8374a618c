import { stripVTControlCharacters } from 'node:util'
import type stringWidth from 'string-width'

/** The columns that a text takes in a terminal. */
export function displayWidth(text: string): number {
  const shown = stripVTControlCharacters(text)
  if (/^[ -~]*$/.test(shown)) return shown.length
  // Loading it takes as long as starting Node, so it waits until it is needed.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const library = require('string-width') as { default: typeof stringWidth }
  return library.default(shown)
}
