import { createInstance } from 'i18next'
import { msg, type Message, type MessageValue, type ValuesFor } from '../message'
import type { Language } from '../workflow'
import { en } from './en'
import type { MessageKey } from './keys'
import { zh } from './zh'

/** A Unicode noncharacter, which hides a value's braces so that they are never read as a placeholder. */
const HIDDEN_BRACE = '\ufdd0'

const i18n = createInstance()
void i18n.init({
  resources: { en: { translation: en }, zh: { translation: zh } },
  lng: 'en',
  fallbackLng: 'en',
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escape: (value) => value.replaceAll('{', HIDDEN_BRACE) },
})

/** The language to use for a locale such as `zh-CN`. */
export function languageOf(locale: string): Language {
  return locale.startsWith('zh') ? 'zh' : 'en'
}

export function render(message: Message, language: Language): string {
  if (typeof message === 'string') return message
  const { key, values } = message
  const renderValue = (value: MessageValue): string | number => {
    if (typeof value === 'number') return value
    if (!Array.isArray(value)) return render(value, language)
    const separator = String(renderValue(values.separator ?? msg('separator.names')))
    return value.map((item) => render(item, language)).join(separator)
  }
  const replace = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, renderValue(value)]),
  )
  // Another version may have stored a key that this one lacks. Its values still tell the most.
  if (!isKnown(key)) return [key, ...Object.values(replace)].join(' ')
  const count = typeof values.count === 'number' ? values.count : undefined
  const translate = i18n.t as (key: string, options: object) => string
  return translate(key, { lng: language, count, replace }).replaceAll(HIDDEN_BRACE, '{')
}

/** For a document that is written in one language. */
export interface Translator {
  <Key extends MessageKey>(key: Key, ...values: ValuesFor<Key>): string
  render(message: Message): string
}

export function translator(language: Language): Translator {
  const translate = <Key extends MessageKey>(key: Key, ...values: ValuesFor<Key>) =>
    render(msg(key, ...values), language)
  return Object.assign(translate, { render: (message: Message) => render(message, language) })
}

/** For the command line, logs, Git and agents. */
export function inEnglish(message: Message): string {
  return render(message, 'en')
}

/** JSON for other programs, in which each message is its English text. */
export function englishJson(value: unknown, indent?: number): string {
  const replacer = (_name: string, part: unknown) => (isKeyed(part) ? inEnglish(part) : part)
  return JSON.stringify(value, replacer, indent)
}

function isKnown(key: string): boolean {
  return Object.hasOwn(en, key) || Object.hasOwn(en, `${key}_other`)
}

function isKeyed(value: unknown): value is Exclude<Message, string> {
  return typeof value === 'object' && value !== null && Object.keys(value).join() === 'key,values'
}
