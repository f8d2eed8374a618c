export const isMac = navigator.userAgent.includes('Macintosh')

/** Browsers give this key code to a key that an input method has consumed. */
const INPUT_METHOD_KEY_CODE = 229

export function isComposing(event: KeyboardEvent): boolean {
  // Safari ends the composition before it reports the Enter that confirmed it.
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE
}

/** Enter, unless it picks an input method's candidate. */
export function isEnter(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !isComposing(event)
}

/** Escape, unless it closes an input method's list of candidates. */
export function isEscape(event: KeyboardEvent): boolean {
  return event.key === 'Escape' && !isComposing(event)
}

/** Cmd on macOS, Ctrl elsewhere. */
export function hasSystemModifier(event: KeyboardEvent): boolean {
  return (isMac ? event.metaKey : event.ctrlKey) && !event.altKey
}

/** Cmd on macOS, Ctrl+Shift elsewhere: plain Ctrl belongs to the program in the terminal. */
function hasAppModifier(event: KeyboardEvent): boolean {
  return hasSystemModifier(event) && event.shiftKey !== isMac
}

/** Letters follow the keyboard's layout if it is Latin; everything else goes by position. */
export function keyCodeOf(event: KeyboardEvent): string {
  return /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code
}

const appKeys = {
  palette: { code: 'KeyP', label: 'P' },
  shortcuts: { code: 'Slash', label: '/' },
  openProject: { code: 'KeyO', label: 'O' },
  newChange: { code: 'KeyN', label: 'N' },
  newAgent: { code: 'KeyK', label: 'K' },
  inbox: { code: 'KeyB', label: 'B' },
  settings: { code: 'Comma', label: ',' },
  nextWaiting: { code: 'KeyY', label: 'Y' },
  switchPane: { code: 'KeyL', label: 'L' },
  fillWindow: { code: 'Enter', label: 'Enter' },
  search: { code: 'KeyF', label: 'F' },
  newShell: { code: 'KeyS', label: 'S' },
  split: { code: 'Backslash', label: '\\' },
  previousTab: { code: 'BracketLeft', label: '[' },
  nextTab: { code: 'BracketRight', label: ']' },
  copy: { code: 'KeyC', label: 'C' },
  paste: { code: 'KeyV', label: 'V' },
}
export type AppKey = keyof typeof appKeys

export function isAppKey(event: KeyboardEvent, name: AppKey): boolean {
  return hasAppModifier(event) && keyCodeOf(event) === appKeys[name].code
}

/** Without its modifiers. */
export function appKeyName(name: AppKey): string {
  return appKeys[name].label
}

export function appKeyLabel(name: AppKey): string {
  return `${isMac ? '⌘' : 'Ctrl+Shift+'}${appKeyName(name)}`
}

export const undoKeyLabel = isMac ? '⌘Z' : 'Ctrl+Z'
export const redoKeyLabel = isMac ? '⇧⌘Z' : 'Ctrl+Shift+Z'
export const submitKeyLabel = isMac ? '⌘Enter' : 'Ctrl+Enter'
export const saveKeyLabel = isMac ? '⌘S' : 'Ctrl+S'

export function isSaveKey(event: KeyboardEvent): boolean {
  return hasSystemModifier(event) && !event.shiftKey && keyCodeOf(event) === 'KeyS'
}

export function isSubmitKey(event: KeyboardEvent): boolean {
  return hasSystemModifier(event) && !event.shiftKey && event.key === 'Enter'
}
