import { z } from 'zod'
import {
  ANY_NAME,
  settingValueSchema,
  type Setting,
  type SettingKey,
  type SettingValue,
} from '#contract/settings-requests'
import { badInput } from '../system/problem'
import { DEFAULT_CONFIG, parseConfig, readConfig, type Config } from './config'
import { updateConfig } from './config-edit'
import { configSchema } from './config-schema'
import { quote } from './findings'
import { configFile } from './paths'
import { readTextFile } from './text-file'
import type { Patch } from './yaml/patch'
import { shapeOf, unwrap } from './yaml/shape'
import { suggestion } from './yaml/typos'

/** Where earlier versions kept what has since moved. They are read, and not offered. */
const OLD_KEYS = ['agent', 'checklist']

const MAESTRO_KEYS = new Map([
  ['agent.maxConcurrent', 'subagent.max_concurrent'],
  ['agent.defaultTimeout', 'subagent.common.timeout'],
  ['agent.skipPermissions', 'agents.skip_permissions'],
  ['pr.defaultBase', 'pr.base'],
  ['pr.autoLabels', 'pr.auto_labels'],
])

/** Every key of the configuration, with what is in force. */
export function listSettings(root: string): Setting[] {
  const { given, written } = parseConfig(root, readTextFile(root, configFile(root))?.text ?? '')
  const implied = impliedBy(readConfig(root))
  const visit = (wrapped: unknown, value: unknown, said: unknown, path: string[]): Setting[] => {
    const schema = unwrap(wrapped)
    const children = childrenOf(schema, value)
    if (children)
      return children.flatMap(([key, child]) =>
        visit(child, field(value, key), field(said, key), [...path, key]),
      )
    if (schema instanceof z.ZodUnknown || OLD_KEYS.includes(path[0] ?? '')) return []
    const isSet = said !== undefined && said !== null
    const key = path.join('.')
    return [{ key, value: asSetting(value ?? implied.get(key)), isSet }]
  }
  return visit(configSchema, written, given, [])
}

/** What each key takes, as the schema says. */
export function settingKeys(): SettingKey[] {
  const implied = impliedBy(DEFAULT_CONFIG)
  const visit = (wrapped: unknown, value: unknown, path: string[]): SettingKey[] => {
    const schema = unwrap(wrapped)
    const children = childrenOf(schema, { [ANY_NAME]: null })
    if (children)
      return children.flatMap(([key, child]) => visit(child, field(value, key), [...path, key]))
    if (schema instanceof z.ZodUnknown || OLD_KEYS.includes(path[0] ?? '')) return []
    const pattern = path.join('.')
    return [{ pattern, ...kindOf(schema), default: asSetting(value ?? implied.get(pattern)) }]
  }
  return visit(configSchema, configSchema.parse({}), [])
}

function kindOf(schema: unknown): Pick<SettingKey, 'kind' | 'choices'> {
  if (schema instanceof z.ZodPipe) return kindOf(schema.out)
  if (schema instanceof z.ZodEnum) return { kind: 'choice', choices: schema.options.map(String) }
  if (schema instanceof z.ZodBoolean) return { kind: 'flag', choices: [] }
  if (schema instanceof z.ZodNumber) return { kind: 'number', choices: [] }
  return { kind: schema instanceof z.ZodArray ? 'list' : 'text', choices: [] }
}

/** The schema has no default for these, because another key may stand in for each. */
function impliedBy({ agent, common, scoring }: Config): Map<string, SettingValue> {
  return new Map<string, SettingValue>([
    ['agents.default', agent.name],
    ['subagent.common.permissionMode', common.permissionMode],
    ['scoring.pass_threshold', scoring.threshold],
    ['scoring.auto_retry', scoring.autoRetry],
  ])
}

function asSetting(value: unknown): SettingValue | null {
  return settingValueSchema.safeParse(value).data ?? null
}

export function setSettings(root: string, values: Record<string, SettingValue | null>): void {
  const patch: Patch = {}
  for (const [key, value] of Object.entries(values))
    put(patch, findKey(key, { isRemoval: value === null }).path, value)
  updateConfig(root, patch)
}

/** The key that is meant, Maestro's included. It throws for one that the configuration does not have. */
export function findKey(
  given: string,
  { isRemoval = false } = {},
): { path: string[]; schema: unknown } {
  const parts = (MAESTRO_KEYS.get(given) ?? given).split('.')
  const path: string[] = []
  let schema: unknown = configSchema
  while (parts.length > 0) {
    const name = parts.splice(0, partsInName(schema, parts, isRemoval)).join('.')
    path.push(name)
    const shape = shapeOf(schema)
    const child =
      schema instanceof z.ZodRecord ? schema.valueType : Object.hasOwn(shape, name) && shape[name]
    if (!child || name === '' || name === '__proto__') {
      const remedy =
        suggestion(name, shape)?.match(/^Did.*/)?.[0] ?? 'Run `wavedeck config` to see the keys.'
      throw badInput({ message: `The configuration has no key ${quote(given)}.`, remedy })
    }
    schema = unwrap(child)
  }
  return { path, schema }
}

/** A name that the user chose may have dots, as the check `test.unit` does. */
function partsInName(schema: unknown, parts: string[], isRemoval: boolean): number {
  if (!(schema instanceof z.ZodRecord) || parts.includes('')) return 1
  if (!(schema.valueType instanceof z.ZodObject)) return parts.length
  const isWholeEntry = isRemoval && !Object.hasOwn(shapeOf(schema.valueType), parts.at(-1) ?? '')
  return isWholeEntry ? parts.length : Math.max(1, parts.length - 1)
}

function childrenOf(schema: unknown, value: unknown): [string, unknown][] | undefined {
  if (schema instanceof z.ZodObject) return Object.entries(shapeOf(schema))
  if (schema instanceof z.ZodRecord)
    return Object.keys(value ?? {}).map((key) => [key, schema.valueType])
  return undefined
}

function field(parent: unknown, key: string): unknown {
  return typeof parent === 'object' && parent !== null
    ? new Map(Object.entries(parent)).get(key)
    : undefined
}

function put(patch: Patch, [key = '', ...rest]: string[], value: SettingValue | null): void {
  if (rest.length === 0) return void (patch[key] = value)
  const known = Object.hasOwn(patch, key) ? patch[key] : undefined
  const child = typeof known === 'object' && known !== null && !Array.isArray(known) ? known : {}
  patch[key] = child
  put(child, rest, value)
}
