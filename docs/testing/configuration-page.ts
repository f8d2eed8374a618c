import type { z } from 'zod'
import { inEnglish } from '#contract/messages/render'
import { ANY_NAME, type SettingKey } from '#contract/requests/settings'
import { findKey, settingKeys } from '../../main/specs/config/settings'
import { capitalized, code, table } from './pages'

/** The reference of `config.yaml`, from the declarations that also give the settings page. */
export function describeConfiguration(): string {
  const keys = settingKeys()
  const titles = [...new Set(keys.map(({ section }) => section.en))]
  return titles
    .flatMap((title) => {
      const rows = keys.filter(({ section }) => section.en === title).flatMap(rowOf)
      return [`## ${title}`, table(['Key', 'Value', 'Default', 'Meaning'], rows)]
    })
    .join('\n\n')
}

function rowOf(key: SettingKey, index: number, keys: SettingKey[]): string[][] {
  const { pattern, help, collectionHelp } = key
  const name = (path: string) => code(path.replace(ANY_NAME, '<name>'))
  const own = [name(pattern), valueOf(key), defaultOf(key), help.en.about]
  const collectionOf = (each?: SettingKey) => each?.pattern.split(`.${ANY_NAME}`)[0]
  if (!collectionHelp || collectionOf(keys[index - 1]) === collectionOf(key)) return [own]
  const { about, unset } = collectionHelp.en
  return [[name(collectionOf(key)), 'A map', unset, about], own]
}

function valueOf({ pattern, kind, choices }: SettingKey): string {
  if (kind === 'choice') return choices.map(code).join(', ')
  if (kind !== 'number') return { flag: '`true`, `false`', text: 'Text', list: 'A list' }[kind]
  // A number's range is declared only in the error for a value outside it.
  const [issue] = (findKey(pattern).schema as z.ZodType).safeParse(-1).error.issues
  return capitalized(inEnglish(JSON.parse(issue.message)))
}

function defaultOf({ pattern, default: value, help }: SettingKey): string {
  if (pattern.startsWith('subagent.profiles.')) return 'Inherited'
  return value === null ? help.en.unset : [value].flat().map(code).join(', ')
}
