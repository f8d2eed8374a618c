import { z } from 'zod'
import { joined, msg, type Message } from '#contract/message'
import { isWithinEdits } from '../../system/spelling'
import { quote, type Findings } from '../findings'
import type { ParsedYaml } from './parse'
import { keyPath } from './validate'

/** Unknown keys are allowed, so a misspelt or misplaced one would otherwise be ignored in silence. */
export function warnOfTypos(yaml: ParsedYaml, rootSchema: z.ZodType, findings: Findings): void {
  function visit(value: unknown, wrapped: unknown, path: string[]): void {
    if (value === null || typeof value !== 'object') return
    const schema = unwrap(wrapped)
    const shape = shapeOf(schema)
    for (const [key, child] of Object.entries(value)) {
      if (schema instanceof z.ZodRecord) visit(child, schema.valueType, [...path, key])
      else if (Object.hasOwn(shape, key)) visit(child, shape[key], [...path, key])
      else warnIfMeant(key, shape, path)
    }
  }

  function warnIfMeant(key: string, shape: Shape, path: string[]): void {
    const remedy = suggestion(key, shape)
    if (remedy === undefined) return
    const message = msg('yaml.unknownKey', { name: quote(keyPath([...path, key])) })
    findings.warn(yaml.lineOf([...path, key]), message, remedy)
  }

  visit(yaml.value, rootSchema, [])
}

export function similarKey(key: string, shape: Shape): string | undefined {
  const known = Object.keys(shape)
  return known.find((name) => fold(name) === fold(key)) ?? known.find(resembles(key))
}

function suggestion(key: string, shape: Shape): Message | undefined {
  const known = Object.keys(shape)
  const meant = similarKey(key, shape)
  if (meant !== undefined) return msg('text.didYouMean', { meant })
  const parents = known.filter((name) => Object.hasOwn(shapeOf(unwrap(shape[name])), key))
  const quoted = parents.map((name) => `"${name}"`)
  if (quoted.length > 0) return msg('yaml.indentUnder', { parents: joined(quoted, 'alternatives') })
}

function fold(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, '')
}

function resembles(key: string): (name: string) => boolean {
  const written = fold(key)
  return (name) => {
    const known = fold(name)
    // Such as `timeout` for `timeout_seconds`, or `threshold` for `pass_threshold`.
    if (written.length >= 5 && name.split('_').includes(written)) return true
    return isWithinEdits(written, known, known.length > 7 ? 2 : 1)
  }
}

export type Shape = Record<string, unknown>

export function unwrap(schema: unknown): unknown {
  const isWrapper =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault
  return isWrapper ? unwrap(schema.unwrap()) : schema
}

export function shapeOf(schema: unknown): Shape {
  return schema instanceof z.ZodObject ? schema.shape : {}
}
