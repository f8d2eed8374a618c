import { z } from 'zod'
import { listOf, numberFrom, oneOf, word } from '../../yaml/values'
import { described, fields, section } from '../field'
import { skipPermissions } from './agents'
import { MAX_SECONDS, unread } from './values'

const key = section({ en: 'Profiles', zh: '配置档' })

const PERMISSION_MODES = [
  'default',
  'manual',
  'acceptEdits',
  'auto',
  'dontAsk',
  'plan',
  'bypassPermissions',
] as const
export type PermissionMode = (typeof PERMISSION_MODES)[number]

const profile = z.object({
  model: described(word.optional(), {
    en: ['Model', 'The default agent’s model, such as `sonnet`.', 'Your own'],
    zh: ['模型', '默认智能体使用的模型，如 `sonnet`。', '你自己的设置'],
  }),
  timeout: described(numberFrom(0, MAX_SECONDS * 1000).optional(), {
    en: ['Time limit', 'Working time in milliseconds. `0` is no limit.', 'None'],
    zh: ['时间限制', '工作时间，单位为毫秒。`0` 表示不限。', '无'],
  }),
  permissionMode: described(oneOf(PERMISSION_MODES).optional(), {
    en: ['Permission mode', 'What an agent may do without asking you.'],
    zh: ['权限模式', '智能体不询问你就能做的事。'],
  }),
  tools: described(listOf(z.string()).optional(), {
    en: ['Tools', 'The only tools that an agent has, one per line.', 'Your own'],
    zh: ['工具', '智能体仅有的工具，每行一个。', '你自己的设置'],
  }),
  allow: described(listOf(z.string()).optional(), {
    en: ['Allowed', 'Tool uses that need no approval, one per line, such as `Bash(npm test *)`.'],
    zh: ['已允许', '无需批准的用法，每行一个，如 `Bash(npm test *)`。'],
  }),
  description: unread,
})
type WrittenProfile = z.infer<typeof profile>

/** Null leaves the choice to the agent's own settings, or means no limit. */
export type Profile = ReturnType<typeof profileOf>

/** An empty model or list of tools, or a timeout of 0, lifts the limit that would be inherited. */
function profileOf({ model, timeout, permissionMode, tools, allow }: WrittenProfile) {
  return {
    model: model?.trim() || null,
    timeoutMs: timeout || null,
    permissionMode: permissionMode ?? 'acceptEdits',
    tools: tools?.length ? tools : null,
    allow: allow ?? [],
  }
}

/** The profiles as the file has them, before they inherit. */
export const writtenProfiles = fields({
  common: key('subagent.common', profile.prefault({})),
  named: key('subagent.profiles', z.record(z.string(), profile).default({}), {
    en: [
      'Named profiles',
      'Profiles that a task or an agent can choose. Each inherits what it omits.',
    ],
    zh: ['命名配置档', '任务或智能体可以选用一个。未填写的项会继承。'],
  }),
})

const profiles = fields({ writtenProfiles, skipPermissions }).map((file) => {
  const { common, named } = file.writtenProfiles
  const base: WrittenProfile = file.skipPermissions
    ? { ...common, permissionMode: 'bypassPermissions' }
    : common
  const inherited = Object.entries(named).map(
    ([name, own]) => [name, profileOf({ ...base, ...own })] as const,
  )
  return { common: profileOf(base), named: Object.fromEntries(inherited) }
})

export const profileFields = {
  common: profiles
    .map(({ common }) => common)
    .implies('subagent.common.permissionMode', ({ permissionMode }) => permissionMode),
  /** Each profile includes the values that it inherits from `common`. */
  profiles: profiles.map(({ named }) => named),
}
