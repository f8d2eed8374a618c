import { z } from 'zod'
import { parseJson } from '../../../system/json'

const RENEWED_FIELD = /(token|access|refresh)$|expir/i
/** Neither a command nor an address, which some programs would take from their login's file. */
const TOKEN = /^(?!.*:\/\/)[\w.+/=~:-]+\n?$/
const objectSchema = z.record(z.string(), z.unknown())

/**
 * The user's login, with the tokens that an agent has renewed in its copy. `base` is what it was copied from. Nothing
 * else is taken from the copy, nor a token that the user's file has changed too. An encrypted login is one token.
 */
export function withRenewals(users: string, base: string, copy: string): string {
  const [theirs, before, mine] = [users, base, copy].map((text) => parseJson(text, objectSchema))
  if (!theirs) return users === base && TOKEN.test(users) && TOKEN.test(copy) ? copy : users
  const [old, merged] = [theirs, merge('', theirs, before, mine)].map((value) =>
    JSON.stringify(value, null, 2),
  )
  return merged === old ? users : `${merged}\n`
}

function merge(field: string, theirs: unknown, before: unknown, mine: unknown): unknown {
  if (isContainer(theirs) && isContainer(before) && isContainer(mine)) {
    const entries = Object.entries(theirs).map(
      ([name, value]) => [name, merge(name, value, before[name], mine[name])] as const,
    )
    return Array.isArray(theirs) ? entries.map(([, value]) => value) : Object.fromEntries(entries)
  }
  const isToken = typeof mine === 'number' || (typeof mine === 'string' && TOKEN.test(mine))
  const isRenewed = RENEWED_FIELD.test(field) && isToken && typeof mine === typeof before
  return isRenewed && theirs === before ? mine : theirs
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null
}
