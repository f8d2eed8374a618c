import type { en } from './en'

type English = typeof en

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never

type WithoutPluralSuffix<Entry> = Entry extends `${infer Key}_${'one' | 'other'}` ? Key : Entry

/** The entries `x_one` and `x_other` are the one key `x`, and the value `count` chooses between them. */
export type MessageKey = WithoutPluralSuffix<keyof English>

export type PlaceholdersOf<Key extends MessageKey> = Key extends keyof English
  ? Placeholders<English[Key]>
  : Placeholders<English[`${Key}_other` & keyof English]> | 'count'

/** Chinese has one plural form. */
type ChineseEntry = Exclude<keyof English, `${string}_one`>

type IsSame<A, B> = [A, B] extends [B, A] ? true : false

/** Accepts a catalogue that has exactly the English entries, each with the same placeholders. */
export type Translation<Texts> = Record<ChineseEntry, string> & {
  [Entry in keyof Texts]: Entry extends ChineseEntry
    ? IsSame<Placeholders<Texts[Entry]>, Placeholders<English[Entry]>> extends true
      ? string
      : { expectedPlaceholders: Placeholders<English[Entry]> }
    : { notInEnglish: Entry }
}
