import {
  ANY_NAME,
  type Setting,
  type SettingHelp,
  type SettingKey,
} from '#contract/requests/settings'

/** One key, or a collection of named entries, such as the checks, that each have these fields. */
export interface Item {
  key: string
  isCollection: boolean
  section: SettingKey['section']
  help: SettingHelp
  fields: SettingKey[]
}

export function itemsOf(keys: SettingKey[]): Item[] {
  const items = new Map<string, Item>()
  for (const field of keys) {
    const [key = ''] = field.pattern.split(`.${ANY_NAME}`)
    const fields = [...(items.get(key)?.fields ?? []), field]
    const { section, collectionHelp, help } = field
    items.set(key, {
      key,
      isCollection: key !== field.pattern,
      section,
      help: collectionHelp ?? help,
      fields,
    })
  }
  return [...items.values()]
}

export function keyOfEntry({ pattern }: SettingKey, name: string): string {
  return pattern.split(ANY_NAME).join(name)
}

/** The names of a collection's entries, in the order of the file. */
export function namesIn({ fields: [field] }: Item, settings: Setting[]): string[] {
  const [before = '', after = ''] = field?.pattern.split(ANY_NAME) ?? []
  return settings
    .filter(({ key }) => key.startsWith(before) && key.endsWith(after))
    .map(({ key }) => key.slice(before.length, key.length - after.length))
}
