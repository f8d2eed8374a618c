import { z } from 'zod'
import { settingValueSchema, type Setting, type SettingValue } from '#contract/settings-requests'
import { parseConfig } from './config'
import { updateConfig } from './config-edit'
import { configSchema } from './config-schema'
import { badInput, quote } from './findings'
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
  const visit = (wrapped: unknown, value: unknown, said: unknown, path: string[]): Setting[] => {
    const schema = unwrap(wrapped)
    const children = childrenOf(schema, value)
    if (children)
      return children.flatMap(([key, child]) =>
        visit(child, field(value, key), field(said, key), [...path, key]),
      )
    if (schema instanceof z.ZodUnknown || OLD_KEYS.includes(path[0] ?? '')) return []
    const isSet = said !== undefined && said !== null
    return [{ key: path.join('.'), value: settingValueSchema.safeParse(value).data ?? null, isSet }]
  }
  return visit(configSchema, written, given, [])
}

export function setSettings(root: string, values: Record<string, SettingValue | null>): void {
  const patch: Patch = {}
  for (const [key, value] of Object.entries(values)) put(patch, findKey(key).path, value)
  updateConfig(root, patch)
}

/** The key that is meant, Maestro's included. It throws for one that the configuration does not have. */
export function findKey(given: string): { path: string[]; schema: unknown } {
  const path = (MAESTRO_KEYS.get(given) ?? given).split('.')
  let schema: unknown = configSchema
  for (const name of path) {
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
