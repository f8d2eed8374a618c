import { randomBytes } from 'node:crypto'
import type { Environment } from '../environment'

const SECRET_NAME =
  /PASSW(OR)?D|PASSPHRASE|SECRET|(^|_)(\w*TOKEN|(API)?KEY|PASS|PAT|AUTH|CREDENTIALS?)(_|$)/i
/** Variables with these endings hold a secret's name or location, not the secret itself. */
const HARMLESS_NAME = /_(FILE|PATH|DIR|SOCK|URL|NAME|USER|TYPE|METHOD)$|^GIT_CONFIG_KEY_/i
const PASSWORD_IN_URL = /:\/\/[^\s/:@]*:([^\s/@]+)@/g
/** A shorter value would turn up in ordinary words. */
const MIN_LENGTH = 8
const MAX_HELD = 1024 * 1024

const TOKEN_PREFIX = 'wvd_'
const TOKEN = /wvd_[\w-]{43}/g
const TOKEN_START = /w(v(d(_[\w-]{0,43})?)?)?$/
const TOKEN_LENGTH = TOKEN_PREFIX.length + 43

/** A program may colour a part of a secret, as `grep` does, and whoever reads the log then takes the colours out. */
// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b\[[\d;:]{0,64}[mK]|\x1b(\[[\d;:]{0,64})?$/g

/** Maps each secret to its variable's name. It is global, since any log may quote any program. */
const known = new Map<string, string>()

/** A token of our own. Its prefix lets it be found in any text, also after a restart. */
export function newToken(): string {
  return TOKEN_PREFIX + randomBytes(32).toString('base64url')
}

export interface Secret {
  name: string
  value: string
}

/** The values in an environment that look like secrets. */
export function secretsOf(environment: Environment): Secret[] {
  return Object.entries(environment).flatMap(([name, value]) =>
    secretsIn(name, value).map((secret) => ({ name, value: secret })),
  )
}

/** From now on, the secrets of this environment, and any others that are given, are hidden. */
export function learnSecrets(environment: Environment, others: Secret[] = []): void {
  for (const { name, value } of [...secretsOf(environment), ...others]) {
    // It may be printed inside JSON, as in the engine's own log, or inside an address.
    const inAddress = encodeURIComponent(Buffer.from(value).toString())
    for (const form of [value, JSON.stringify(value).slice(1, -1), inAddress]) known.set(form, name)
  }
}

function secretsIn(name: string, value: string): string[] {
  const isSecret = SECRET_NAME.test(name) && !HARMLESS_NAME.test(name)
  // Line by line, since a terminal changes the line ends. A file may write them as `\n`.
  const lines = isSecret ? value.split(/\n|\\n/).map((line) => line.trim()) : []
  const passwords = [...value.matchAll(PASSWORD_IN_URL)].map(([, password = '']) => password)
  return [...lines, ...passwords].filter(({ length }) => length >= MIN_LENGTH)
}

export function hideSecrets(text: string): string {
  return new SecretFilter().push(text, { isLast: true })
}

/** Hides secrets in text that arrives in pieces, by holding back an end that may be the start of one. */
export class SecretFilter {
  private held = ''

  push(piece: string, { isLast = false } = {}): string {
    const text = this.held + piece
    const plain = text.replace(COLOUR, '')
    const spans = findSecrets(plain)
    const begun = isLast ? plain.length : plain.length - longestBegun(plain)
    const cut = spans.find(({ start, end }) => start < begun && begun < end)?.start ?? begun

    const offsetOf = offsetsIn(text)
    let [shown, done] = ['', 0]
    for (const { start, end, name } of spans.filter(({ end }) => end <= cut)) {
      shown += `${text.slice(done, offsetOf(start))}[hidden ${name}]`
      done = offsetOf(end - 1) + 1
    }
    const heldFrom = isLast ? text.length : cut === 0 ? 0 : offsetNearEnd(text, plain, cut - 1) + 1
    // Endless colour codes with no text between them are not held for ever.
    const kept = Math.max(heldFrom, text.length - MAX_HELD)
    this.held = text.slice(kept)
    return shown + text.slice(done, kept)
  }

  /** What was held back, once nothing more can follow. */
  end(): string {
    return this.push('', { isLast: true })
  }
}

interface Span {
  start: number
  end: number
  name: string
}

/** In order. Secrets that overlap are one span, so that no part of either shows. */
function findSecrets(text: string): Span[] {
  const found: Span[] = [...text.matchAll(TOKEN)].map(({ index: start }) => ({
    start,
    end: start + TOKEN_LENGTH,
    name: 'token',
  }))
  const cutOff = [...text.matchAll(/…/g)].map(({ index }) => index)
  for (const [value, name] of known) {
    for (let start = -1; (start = text.indexOf(value, start + 1)) >= 0;)
      found.push({ start, end: start + value.length, name })
    // A line that was shortened may end in the middle of one.
    for (const end of cutOff) {
      const length = begunLength(text.slice(Math.max(0, end - value.length), end), value)
      if (length >= MIN_LENGTH) found.push({ start: end - length, end, name })
    }
  }
  const spans: Span[] = []
  for (const span of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = spans.at(-1)
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
    else spans.push(span)
  }
  return spans
}

/** Gives where a character of the text without its colours is in the text itself. Ask in rising order. */
function offsetsIn(text: string): (index: number) => number {
  const colours = text.matchAll(COLOUR)
  let next = colours.next().value
  let skipped = 0
  return (index) => {
    for (; next && next.index <= index + skipped; next = colours.next().value)
      skipped += next[0].length
    return index + skipped
  }
}

/** The same for one character, counted from the last line if it is there, to spare a walk through a flood. */
function offsetNearEnd(text: string, plain: string, index: number): number {
  const lineEnd = plain.lastIndexOf('\n')
  if (lineEnd < 0 || index < lineEnd) return offsetsIn(text)(index)
  const start = text.lastIndexOf('\n')
  return start + offsetsIn(text.slice(start))(index - lineEnd)
}

function longestBegun(text: string): number {
  let longest = TOKEN_START.exec(text.slice(-TOKEN_LENGTH))?.[0].length ?? 0
  for (const value of known.keys()) longest = Math.max(longest, begunLength(text, value))
  return longest
}

/** The length of the longest start of `value` that `text` ends with. */
function begunLength(text: string, value: string): number {
  let start = Math.max(0, text.length - value.length + 1)
  for (; (start = text.indexOf(value.charAt(0), start)) >= 0; start++)
    if (value.startsWith(text.slice(start))) return text.length - start
  return 0
}
