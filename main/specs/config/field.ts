import { z } from 'zod'
import type { SettingHelp, SettingKey, SettingValue } from '#contract/requests/settings'

/** A key of `config.yaml`. */
export interface Key {
  /** Such as `gate.max_rounds`. */
  path: string
  schema: z.ZodType
  /** Its heading on the settings page. Null for a key that is accepted, but neither listed nor offered. */
  section: SettingKey['section'] | null
}

/** A part of `Config`, with the keys of the file that it is read from. */
export class Field<Value> {
  constructor(
    readonly keys: Key[],
    /** Takes the file as `schemaOf` has parsed it. */
    readonly read: (file: unknown) => Value,
    /** The effective values of keys whose default depends on other keys, by key path. */
    readonly implied: Record<string, (file: unknown) => SettingValue> = {},
  ) {}

  map<Result>(convert: (value: Value) => Result): Field<Result> {
    return new Field(this.keys, (file) => convert(this.read(file)), this.implied)
  }

  /**
   * Declares the effective value of a key that has no default in its schema and falls back to
   * another key.
   */
  implies(path: string, pick: (value: Value) => SettingValue): Field<Value> {
    const implied = { ...this.implied, [path]: (file: unknown) => pick(this.read(file)) }
    return new Field(this.keys, this.read, implied)
  }
}

export type ValueOf<Of> = Of extends Field<infer Value> ? Value : never

/** Several fields as one object. */
export function fields<Shape extends Record<string, Field<unknown>>>(shape: Shape) {
  const parts = Object.values(shape)
  const read = (file: unknown) =>
    Object.fromEntries(Object.entries(shape).map(([name, field]) => [name, field.read(file)]))
  return new Field(
    [...new Set(parts.flatMap(({ keys }) => keys))],
    read as (file: unknown) => { [Name in keyof Shape]: ValueOf<Shape[Name]> },
    Object.fromEntries(parts.flatMap(({ implied }) => Object.entries(implied))),
  )
}

/** A key's label, its description, and what applies while it is not set. */
type HelpText = [label: string, about: string, unset?: string]
type Help = { en: HelpText; zh: HelpText }

const helps = new WeakMap<z.ZodType, SettingHelp>()

/** Gives help to a schema inside a key, such as a profile's `model` or one entry of `gate.checks`. */
export function described<Schema extends z.ZodType>(schema: Schema, { en, zh }: Help): Schema {
  const named = ([label, about, unset = '']: HelpText) => ({ label, about, unset })
  // Cloned, because a schema such as `word` is shared by many keys and help is stored by identity.
  const own = schema.clone()
  helps.set(own, { en: named(en), zh: named(zh) })
  return own
}

export function helpOf(schema: unknown): SettingHelp | undefined {
  return schema instanceof z.ZodType ? helps.get(schema) : undefined
}

/** Returns a function that declares keys under one heading of the settings page. */
export function section(title: SettingKey['section']) {
  return <Schema extends z.ZodType>(path: string, schema: Schema, help?: Help) =>
    fieldOf<Schema>({ path, schema: help ? described(schema, help) : schema, section: title })
}

/** A key that only older files or other tools use. */
export function unlisted<Schema extends z.ZodType>(path: string, schema: Schema) {
  return fieldOf<Schema>({ path, schema, section: null })
}

function fieldOf<Schema extends z.ZodType>(key: Key): Field<z.output<Schema>> {
  return new Field([key], (file) => valueAt(file, key.path.split('.')) as z.output<Schema>)
}

export function valueAt(parent: unknown, [name, ...rest]: string[]): unknown {
  if (name === undefined) return parent
  if (typeof parent !== 'object' || parent === null) return undefined
  return valueAt(new Map(Object.entries(parent)).get(name), rest)
}

/** The schema of a file with these keys. Any level of it may be left out. */
export function schemaOf(keys: Key[], depth = 0): z.ZodObject {
  const nameOf = ({ path }: Key) => path.split('.')[depth] ?? ''
  const shape = [...new Set(keys.map(nameOf))].map((name): [string, z.ZodType] => {
    const below = keys.filter((key) => nameOf(key) === name)
    const leaf = below.find(({ path }) => path.split('.').length === depth + 1)
    return [name, leaf?.schema ?? schemaOf(below, depth + 1).prefault({})]
  })
  return z.object(Object.fromEntries(shape))
}
