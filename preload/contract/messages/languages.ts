import { msg, type Message, type ValuesFor } from '../message'
import type { Language } from '../workflow'
import type { MessageKey } from './keys'
import { inEnglish, rendererFor, type Renderer } from './render'
import { zh } from './zh'

const RENDERERS: Record<Language, Renderer> = { en: inEnglish, zh: rendererFor('zh', zh) }

export function render(message: Message, language: Language): string {
  return RENDERERS[language](message)
}

/** For a document that is written in one language. */
export interface Translator {
  <Key extends MessageKey>(key: Key, ...values: ValuesFor<Key>): string
  render(message: Message): string
}

export function translator(language: Language): Translator {
  const translate = <Key extends MessageKey>(key: Key, ...values: ValuesFor<Key>) =>
    render(msg(key, ...values), language)
  return Object.assign(translate, { render: RENDERERS[language] })
}
