import type { en } from './en'
import type { Placeholders } from './translation'

type English = typeof en

type WithoutPluralSuffix<Entry> = Entry extends `${infer Key}_${'one' | 'other'}` ? Key : Entry

/** The entries `x_one` and `x_other` are the one key `x`, and the value `count` chooses between them. */
export type MessageKey = WithoutPluralSuffix<keyof English>

export type PlaceholdersOf<Key extends MessageKey> = Key extends keyof English
  ? Placeholders<English[Key]>
  : Placeholders<English[`${Key}_${'one' | 'other'}` & keyof English]> | 'count'
