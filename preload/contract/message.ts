import { z } from 'zod'
import type { MessageKey, PlaceholdersOf } from './messages/keys'

/**
 * Something to tell a person, in no language yet. A plain string is shown as it is: it holds the words
 * of a user, of an agent or of another program.
 */
export type Message = string | { key: string; values: Record<string, MessageValue> }
/** A list is joined with commas, or with the message's `separator` value if it has one. */
export type MessageValue = Message | number | Message[]

/** Any key is accepted, because a stored message may come from another version. */
export const messageSchema: z.ZodType<Message, Message> = z.lazy(() =>
  z.union([
    z.string(),
    z.object({
      key: z.string(),
      values: z.record(z.string(), z.union([z.number(), messageSchema, z.array(messageSchema)])),
    }),
  ]),
)

/** The argument that fills a key's placeholders, or no argument if it has none. */
export type ValuesFor<Key extends MessageKey> = [PlaceholdersOf<Key>] extends [never]
  ? []
  : [values: { [Name in PlaceholdersOf<Key>]: Name extends 'count' ? number : MessageValue }]

/** The compiler checks that the key is in the catalogue, and that each placeholder is given. */
export function msg<Key extends MessageKey>(key: Key, ...[values]: ValuesFor<Key>): Message {
  return { key, values: values ?? {} }
}

type Separator = 'names' | 'alternatives' | 'clauses' | 'sentences' | 'lines' | 'steps'

/** Several messages as one, with the punctuation of the reader's language between them. */
export function joined(items: Message[], as: Separator): Message {
  const separator = msg(`separator.${as}`)
  return { key: 'list.joined', values: { items: items.filter((item) => item !== ''), separator } }
}

/** A copy in which each literal text, at any depth, has been through `change`. */
export function mapLiterals(message: Message, change: (text: string) => string): Message {
  if (typeof message === 'string') return change(message)
  const mapValue = (value: MessageValue): MessageValue => {
    if (typeof value === 'number') return value
    if (Array.isArray(value)) return value.map((item) => mapLiterals(item, change))
    return mapLiterals(value, change)
  }
  const entries = Object.entries(message.values).map(
    ([name, value]) => [name, mapValue(value)] as const,
  )
  return { key: message.key, values: Object.fromEntries(entries) }
}

/** Markdown's bold, as agents write it in a sentence. A glob or `**kwargs` does not fit. */
export const BOLD = /(?<![\w*/])\*\*([\p{L}\p{N}`"“](?:[^*\n]{0,300}[^\s*/])?)\*\*(?![\w*/])/gu
