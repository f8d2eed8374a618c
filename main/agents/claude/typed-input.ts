import { pastedText, splitKeys } from '../../terminal/keys'

/** What the user has typed into Claude Code's prompt box and not sent, as far as their keys tell. */
export interface TypedInput {
  text: string
  /**
   * The user entered a `/` command, whose menu may be open, or recalled text that we have not seen.
   */
  unseen: boolean
}

export const NO_INPUT: TypedInput = { text: '', unseen: false }

const ESC = '\x1b'
/** It only matters whether there is any text, so a long paste is cut. */
const MAX_LENGTH = 2000

export function hasUnsentInput({ text, unseen }: TypedInput): boolean {
  return text !== '' || unseen
}

/**
 * When in doubt, this assumes unsent input: waiting costs the user a click, while typing over their
 * text garbles it.
 */
export function typeInto(input: TypedInput, keys: string): TypedInput {
  return splitKeys(keys).reduce(press, input)
}

function press(input: TypedInput, key: string): TypedInput {
  const append = (text: string) => ({ ...input, text: (input.text + text).slice(0, MAX_LENGTH) })
  switch (key) {
    case '\x03': // Ctrl+C
      return NO_INPUT
    case '\x15': // Ctrl+U
      return { text: input.text.slice(0, Math.max(0, input.text.lastIndexOf('\n'))), unseen: false }
    case '\x7f':
    case '\b':
      return { ...input, text: [...input.text].slice(0, -1).join('') }
    case ESC:
      return { ...input, unseen: false }
    case `${ESC}\r`:
    case '\n':
      return append('\n')
    case `${ESC}[A`:
    case `${ESC}OA`:
    case '\x12': // Ctrl+R
    case '\x19': // Ctrl+Y
      return { ...input, unseen: true }
    case '\r':
      // An ordinary prompt counts as unsent until its hook confirms it. `/` and `!` commands send
      // no hook.
      if (input.text.startsWith('/')) return { text: '', unseen: true }
      return input.text.startsWith('!') ? NO_INPUT : input
    default: {
      const pasted = pastedText(key)
      if (pasted !== undefined) return append(pasted)
      // Other sequences move the cursor, or report the mouse and the focus.
      return key < ' ' || key.startsWith(ESC) ? input : append(key)
    }
  }
}
