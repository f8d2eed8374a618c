import { t } from 'i18next'
import type { Item } from './catalogue'
import { inWindowLanguage } from './words'

export interface Group {
  title: string
  items: Item[]
}

/** What an agent may do unasked is declared with the agents and with the profiles. */
const PERMISSION =
  /^agents\.(skip_permissions|sandbox)$|^subagent\.common\.(permission_mode|allow|tools|sandbox)/

export function titleOf(item: Item): string {
  return PERMISSION.test(item.key) ? t('settings.permissions') : inWindowLanguage(item.section)
}

/** `first` are the checks and the permissions, which decide what is merged and what agents may do. */
export function groupsOf(items: Item[]): { first: Group[]; rest: Group[] } {
  const grouped = (some: Item[]) =>
    [...new Set(some.map(titleOf))].map((title) => ({
      title,
      items: some.filter((item) => titleOf(item) === title),
    }))
  const first = [
    ...items.filter(({ key }) => key.startsWith('gate.')),
    ...items.filter(({ key }) => PERMISSION.test(key)),
  ]
  return { first: grouped(first), rest: grouped(items.filter((item) => !first.includes(item))) }
}
