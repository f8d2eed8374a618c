import { createInstance, type i18n } from 'i18next'
import { msg, type Message, type MessageValue } from '../message'
import type { Language } from '../workflow'
import { en } from './en'

/** A Unicode noncharacter, which hides a value's braces so that they are never read as a placeholder. */
const HIDDEN_BRACE = '\ufdd0'

export type Renderer = (message: Message) => string

/** Each language has its own, so that a program loads only the catalogues that it speaks from. */
export function rendererFor(language: Language, texts: Record<string, string>): Renderer {
  let library: i18n | undefined

  return function render(message) {
    if (typeof message === 'string') return message
    const { key, values } = message
    const renderValue = (value: MessageValue): string | number => {
      if (typeof value === 'number') return value
      if (!Array.isArray(value)) return render(value)
      const separator = String(renderValue(values.separator ?? msg('separator.names')))
      return value.map((item) => render(item)).join(separator)
    }
    const replace = Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, renderValue(value)]),
    )
    // Another version may have stored a key that this one lacks. Its values still tell the most.
    if (!Object.hasOwn(texts, key) && !Object.hasOwn(texts, `${key}_other`))
      return [key, ...Object.values(replace)].join(' ')
    const count = typeof values.count === 'number' ? values.count : undefined
    library ??= startLibrary(language, texts)
    const translate = library.t as (key: string, options: object) => string
    return translate(key, { count, replace }).replaceAll(HIDDEN_BRACE, '{')
  }
}

function startLibrary(language: Language, translation: Record<string, string>): i18n {
  const library = createInstance()
  void library.init({
    resources: { [language]: { translation } },
    lng: language,
    fallbackLng: false,
    initAsync: false,
    keySeparator: false,
    nsSeparator: false,
    interpolation: { escape: (value) => value.replaceAll('{', HIDDEN_BRACE) },
  })
  return library
}

/** For the command line, logs, Git and agents. */
export const inEnglish = rendererFor('en', en)

/** The language to use for a locale such as `zh-CN`. */
export function languageOf(locale: string): Language {
  return locale.startsWith('zh') ? 'zh' : 'en'
}

/** JSON for other programs, in which each message is its English text. */
export function englishJson(value: unknown, indent?: number): string {
  const replacer = (_name: string, part: unknown) => (isKeyed(part) ? inEnglish(part) : part)
  return JSON.stringify(value, replacer, indent)
}

function isKeyed(value: unknown): value is Exclude<Message, string> {
  return typeof value === 'object' && value !== null && Object.keys(value).join() === 'key,values'
}
