import { randomBytes } from 'node:crypto'
import type { Environment } from '../environment'

const SECRET_NAME =
  /PASSW(OR)?D|PASSPHRASE|SECRET|(^|_)(\w*TOKEN|(API)?KEY|PASS|PAT|AUTH|CREDENTIALS?)(_|$)/i
/** Variables with these endings hold a secret's name or location, not the secret itself. */
const HARMLESS_NAME = /_(FILE|PATH|DIR|SOCK|URL|NAME|USER|TYPE|METHOD)$|^GIT_CONFIG_KEY_/i
const PASSWORD_IN_URL = /:\/\/[^\s/:@]*:([^\s/@]+)@/g
/** A shorter value would turn up in ordinary words. */
const MIN_LENGTH = 8

const TOKEN_PREFIX = 'wvd_'
const TOKEN = /wvd_[\w-]{43}/g
const TOKEN_START = /w(v(d(_[\w-]{0,43})?)?)?$/
const TOKEN_LENGTH = TOKEN_PREFIX.length + 43

/** Each value with its variable's name, longest first. One list serves the process, as any log may quote any program. */
let known: [value: string, name: string][] = []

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
  const found = [...secretsOf(environment), ...others].map(
    ({ name, value }) => [value, name] as const,
  )
  known = [...new Map([...known, ...found])].sort(([a], [b]) => b.length - a.length)
}

function secretsIn(name: string, value: string): string[] {
  const isSecret = SECRET_NAME.test(name) && !HARMLESS_NAME.test(name)
  // Line by line, since a terminal changes the line ends.
  const lines = isSecret ? value.split('\n').map((line) => line.trim()) : []
  const passwords = [...value.matchAll(PASSWORD_IN_URL)].map(([, password = '']) => password)
  return [...lines, ...passwords].filter(({ length }) => length >= MIN_LENGTH)
}

export function hideSecrets(text: string): string {
  return known.reduce(
    (sofar, [value, name]) => sofar.replaceAll(value, () => `[hidden ${name}]`),
    text.replace(TOKEN, '[hidden token]'),
  )
}

/** Hides secrets in text that arrives in pieces, by holding back an end that may be the start of one. */
export class SecretFilter {
  private held = ''

  push(piece: string): string {
    const text = hideSecrets(this.held + piece)
    const begun = [
      TOKEN_START.exec(text.slice(-TOKEN_LENGTH))?.[0].length ?? 0,
      ...known.map(([value]) => begunLength(text, value)),
    ]
    const cut = text.length - Math.max(...begun)
    this.held = text.slice(cut)
    return text.slice(0, cut)
  }

  /** What was held back, once nothing more can follow. */
  end(): string {
    const { held } = this
    this.held = ''
    return held
  }
}

/** The length of the longest start of `value` that `text` ends with. */
function begunLength(text: string, value: string): number {
  let length = Math.min(text.length, value.length - 1)
  while (length > 0 && !text.endsWith(value.slice(0, length))) length--
  return length
}
