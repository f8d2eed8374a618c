const PASTE_START = '\x1b[200~'
const PASTE_END = '\x1b[201~'
const KEY_PATTERNS = [
  String.raw`\x1b\[200~.*?(?:\x1b\[201~|$)`, // a whole paste
  String.raw`\x1b\[[0-?]*[ -/]*[@-~]`, // a cursor key, or a report of the mouse or the focus
  String.raw`\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)?`, // the terminal's answer about a colour
  String.raw`\x1bO.|\x1b.?`, // a function key, Alt with a key, or Esc alone
  '.',
]
const KEY = new RegExp(KEY_PATTERNS.join('|'), 'gsu')
/** What a terminal sends by itself: the mouse, the focus, and its answer about a colour. */
// eslint-disable-next-line no-control-regex
const REPORT = /^\x1b(\[(<[\d;]*[Mm]|[IO])$|\])/

/** What a viewer sent, one key, paste or report at a time. */
export function splitKeys(input: string): string[] {
  return input.match(KEY) ?? []
}

/** The text of a bracketed paste, or undefined for any other key. */
export function pastedText(key: string): string | undefined {
  return key.startsWith(PASTE_START)
    ? key.slice(PASTE_START.length).replace(PASTE_END, '')
    : undefined
}

/** Whether a person pressed a key, and did not only click or look. */
export function hasKeystroke(input: string): boolean {
  return splitKeys(input).some((key) => !REPORT.test(key))
}
