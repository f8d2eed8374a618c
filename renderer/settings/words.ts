import i18next, { t } from 'i18next'
import { languageOf } from '#contract/messages/render'
import type { SettingValue } from '#contract/requests/settings'

/** A key's declaration has its words in both languages. */
export function inWindowLanguage<Words>(words: { en: Words; zh: Words }): Words {
  return words[languageOf(i18next.language)]
}

export function formatValue(value: SettingValue): string {
  if (typeof value === 'boolean') return t(value ? 'settings.on' : 'settings.off')
  return Array.isArray(value) ? value.join(', ') || t('settings.none') : String(value)
}
