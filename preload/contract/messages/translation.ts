export type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never

type IsSame<A, B> = [A, B] extends [B, A] ? true : false

/** Chinese has one plural form. */
type ChineseEntry<English> = Exclude<keyof English, `${string}_one`>

/** The objects are never matched. They put the cause into the compiler's error. */
type TranslatedText<English, Text> = string extends English | Text
  ? { mustBeDeclared: 'as const' }
  : IsSame<Placeholders<English>, Placeholders<Text>> extends true
    ? string
    : { expectedPlaceholders: Placeholders<English> }

/** Accepts `Texts` only if it has exactly the English entries, each with the same placeholders. */
export type Translation<English, Texts> = English extends string
  ? TranslatedText<English, Texts>
  : {
      [Entry in ChineseEntry<English>]: Entry extends keyof Texts
        ? Translation<English[Entry], Texts[Entry]>
        : string
    } & { [Entry in Exclude<keyof Texts, ChineseEntry<English>>]: { notInEnglish: Entry } }
