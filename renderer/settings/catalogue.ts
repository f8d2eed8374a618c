import { ANY_NAME, type Setting, type SettingKey } from '#contract/settings-requests'

/** In the order of the page. A key belongs to the first group that has a start of it. */
const GROUPS = {
  agents: ['agents.', 'subagent.max_concurrent', 'subagent.schedule'],
  gate: ['gate.'],
  worktrees: ['worktree.'],
  profiles: ['subagent.'],
  supervisor: ['supervisor.'],
  budget: ['budget.'],
  pr: ['pr.'],
  scoring: ['scoring.'],
  planning: ['language', 'tech_requirements_sources'],
  retention: ['logs.', 'snapshots.'],
  locks: ['lock.'],
  other: [''],
}
export type GroupName = keyof typeof GROUPS
export const GROUP_NAMES = Object.keys(GROUPS) as GroupName[]

export function groupOf(key: string): GroupName {
  return GROUP_NAMES.find((name) => GROUPS[name].some((start) => key.startsWith(start))) ?? 'other'
}

/** One key, or a collection of named entries, such as the checks, that each have these fields. */
export interface Item {
  key: string
  isCollection: boolean
  fields: SettingKey[]
}

export function itemsOf(keys: SettingKey[]): Item[] {
  const items = new Map<string, Item>()
  for (const field of keys) {
    const [key = ''] = field.pattern.split(`.${ANY_NAME}`)
    const fields = [...(items.get(key)?.fields ?? []), field]
    items.set(key, { key, isCollection: key !== field.pattern, fields })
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
