import { t } from 'i18next'
import type { SettingValue } from '#contract/settings-requests'
import type { Item } from './catalogue'

/** A newer engine may have keys that this window has no words for. */
export function wordsFor(pattern: string) {
  const word = (name: string) => t(`settings.keys.${pattern}.${name}`, { defaultValue: '' })
  return { label: word('label') || pattern, about: word('about'), unset: word('unset') }
}

export function wordsForItem({ key, isCollection }: Item) {
  return wordsFor(isCollection ? `${key}.entries` : key)
}

export function formatValue(value: SettingValue): string {
  if (typeof value === 'boolean') return t(value ? 'settings.on' : 'settings.off')
  return Array.isArray(value) ? value.join(', ') || t('settings.none') : String(value)
}
