import { Coalescer } from '../../system/async'
import { DisposableStore, type Disposable } from '../../system/lifecycle'
import { plainText } from '../../system/text'
import type { Terminal } from '../../terminal/terminal'

/** What only a dialog shows: its keys, or a pointer at a numbered choice. Spaces may be drawn as cursor moves. */
const DIALOG_SIGN = /Enter\s*to\s*(confirm|select|continue)|Esc\s*to\s*(cancel|exit)|❯\s*\d\./i
const SETTLE_MS = 250
const SCREEN_LINES = 40
const RECENT_OUTPUT_LENGTH = 8000

/** A start-up dialog sends no hook, and a slow start is just as quiet, so only the screen tells them apart. */
export function watchForDialog(terminal: Terminal, tell: (isOpen: boolean) => void): Disposable {
  const store = new DisposableStore()
  let recent = ''
  // The screen may still show the dialog of an earlier start.
  let hasDrawnOne = false
  const look = async () => {
    hasDrawnOne ||= DIALOG_SIGN.test(plainText(recent))
    if (hasDrawnOne) tell(DIALOG_SIGN.test((await terminal.lastLines(SCREEN_LINES)).join('\n')))
  }
  const looking = store.add(new Coalescer(() => void look(), SETTLE_MS))
  store.add(
    terminal.onOutput((text) => {
      recent = (recent + text).slice(-RECENT_OUTPUT_LENGTH)
      looking.request()
    }),
  )
  return store
}
