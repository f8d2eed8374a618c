import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { msg } from '#contract/message'
import {
  ANY_NAME,
  settingValueSchema,
  type Setting,
  type SettingKey,
  type SettingValue,
} from '#contract/requests/settings'
import { badInput, refusal } from '../../system/problem'
import { quote } from '../findings'
import { configFile, projectPath } from '../paths'
import { readTextFile, writeTextFile } from '../text-file'
import { mergeLists } from '../three-way'
import { patchYaml, type Patch } from '../yaml/patch'
import { shapeOf, similarKey, unwrap } from '../yaml/typos'
import { parseConfig, readConfig } from '.'
import { helpOf, valueAt } from './field'
import { configFields, configSchema } from './keys'

const MAESTRO_KEYS = new Map([
  ['agent.maxConcurrent', 'subagent.max_concurrent'],
  ['agent.defaultTimeout', 'subagent.common.timeout'],
  ['agent.skipPermissions', 'agents.skip_permissions'],
  ['pr.defaultBase', 'pr.base'],
  ['pr.autoLabels', 'pr.auto_labels'],
])

/** Every configuration key, with its effective value. */
export function listSettings(root: string): Setting[] {
  const { given, parsed } = parseConfig(root, readTextFile(root, configFile(root))?.text ?? '')
  const namesAt = (path: string[]) => Object.keys(valueAt(parsed, path) ?? {})
  return listedKeys(namesAt).map(({ path }) => ({
    key: path.join('.'),
    value: inForce(parsed, path),
    isSet: (valueAt(given, path) ?? null) !== null,
  }))
}

/** What each key takes and means, as it is declared. */
export function settingKeys(): SettingKey[] {
  const defaults = configSchema.parse({})
  return listedKeys(() => [ANY_NAME]).map(({ path, schema, ...words }) => ({
    pattern: path.join('.'),
    ...kindOf(schema),
    default: inForce(defaults, path),
    ...words,
  }))
}

type ListedKey = { path: string[]; schema: unknown } & Pick<
  SettingKey,
  'section' | 'help' | 'collectionHelp'
>

/** The keys that hold one value and have help. `namesAt` gives the entries of a collection. */
function listedKeys(namesAt: (path: string[]) => string[]): ListedKey[] {
  function visit(wrapped: unknown, at: Omit<ListedKey, 'schema' | 'help'>): ListedKey[] {
    const [schema, help] = [unwrap(wrapped), helpOf(wrapped)]
    const below = (name: string) => ({ ...at, path: [...at.path, name] })
    if (schema instanceof z.ZodObject)
      return Object.entries(shapeOf(schema)).flatMap(([name, child]) => visit(child, below(name)))
    if (schema instanceof z.ZodRecord)
      return namesAt(at.path).flatMap((name) =>
        visit(schema.valueType, { ...below(name), collectionHelp: help }),
      )
    return help ? [{ ...at, schema, help }] : []
  }
  return configFields.keys.flatMap(({ path, schema, section }) =>
    section ? visit(schema, { path: path.split('.'), section }) : [],
  )
}

function inForce(parsed: unknown, path: string[]): SettingValue | null {
  const value = valueAt(parsed, path) ?? configFields.implied[path.join('.')]?.(parsed)
  return settingValueSchema.safeParse(value).data ?? null
}

function kindOf(schema: unknown): Pick<SettingKey, 'kind' | 'choices'> {
  if (schema instanceof z.ZodPipe) return kindOf(schema.out)
  if (schema instanceof z.ZodEnum) return { kind: 'choice', choices: schema.options.map(String) }
  if (schema instanceof z.ZodBoolean) return { kind: 'flag', choices: [] }
  if (schema instanceof z.ZodNumber) return { kind: 'number', choices: [] }
  return { kind: schema instanceof z.ZodArray ? 'list' : 'text', choices: [] }
}

type Values = Record<string, SettingValue | null>

export function setSettings(root: string, values: Values, was?: Values): void {
  const patch: Patch = {}
  for (const [key, value] of Object.entries(was ? mergeWithFile(root, values, was) : values))
    put(patch, findKey(key, { isRemoval: value === null }).path, value)
  updateConfig(root, patch)
}

/** Merges an editor's values with edits made to the file since it read `was`. A conflict is refused. */
function mergeWithFile(root: string, values: Values, was: Values): Values {
  const present = new Map(listSettings(root).map(({ key, value }) => [key, value]))
  const entries = Object.entries(values).map(([key, value]): [string, SettingValue | null] => {
    const [base, now] = [was[key], present.get(key) ?? null]
    if (base === undefined || isDeepStrictEqual(base, now) || isDeepStrictEqual(value, now))
      return [key, value]
    if (Array.isArray(value) && Array.isArray(now))
      return [key, mergeLists(Array.isArray(base) ? base : [], value, now)]
    throw refusal(
      now === null
        ? msg('config.removedSince', { name: key })
        : msg('config.changedSince', { name: key, now: quote(String(now)) }),
      msg('config.changedSince.remedy'),
    )
  })
  return Object.fromEntries(entries)
}

/**
 * Looks up a key by name, including Maestro's names. Throws if the configuration has no such key.
 */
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
      const meant = similarKey(name, shape)
      const remedy = meant ? msg('text.didYouMean', { meant }) : msg('config.seeKeys')
      throw badInput({ message: msg('config.noKey', { name: quote(given) }), remedy })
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

function put(patch: Patch, [key = '', ...rest]: string[], value: SettingValue | null): void {
  if (rest.length === 0) return void (patch[key] = value)
  const known = Object.hasOwn(patch, key) ? patch[key] : undefined
  const child = typeof known === 'object' && known !== null && !Array.isArray(known) ? known : {}
  patch[key] = child
  put(child, rest, value)
}

/**
 * Sets keys of `config.yaml`, keeping its comments, order and line ends. It throws, and writes
 * nothing, if the file is invalid before or after the edit.
 */
export function updateConfig(root: string, patch: Patch): void {
  readConfig(root)
  const file = configFile(root)
  const { text = '', encoding } = readTextFile(root, file) ?? {}
  const updated = patchYaml(text, patch, projectPath(root, file))
  parseConfig(root, updated)
  if (updated !== text) writeTextFile(root, file, updated, encoding)
}
