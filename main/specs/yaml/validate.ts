import type { z } from 'zod'
import { messageSchema, msg, type Message } from '#contract/message'
import { parseJson } from '../../system/json'
import { quote, type Findings } from '../findings'
import type { ParsedYaml } from './parse'
import { mustBe } from './values'

const MAPPING = mustBe(msg('yaml.mapping'))
const TEXT = mustBe(msg('yaml.text'))
const COLLECTIONS: Record<string, string> = {
  object: MAPPING,
  record: MAPPING,
  array: mustBe(msg('yaml.list')),
  string: TEXT,
}

/** A schema's own errors come from `mustBe`. */
export function validateYaml<Schema extends z.ZodType>(
  yaml: ParsedYaml,
  schema: Schema,
  findings: Findings,
): z.output<Schema> {
  const result = schema.safeParse(yaml.value, {
    reportInput: true,
    error: (issue) => (issue.code === 'invalid_type' ? COLLECTIONS[issue.expected] : undefined),
  })
  if (result.success) return result.data
  for (const { path, message, input } of result.error.issues) {
    const subject = path.length > 0 ? keyPath(path) : msg('yaml.wholeFile')
    const expected = parseJson(message, messageSchema) ?? message
    findings.problem(
      yaml.lineOf(path),
      msg('yaml.wrongValue', { subject, expected, actual: describe(input) }),
      remedyFor(input, message),
    )
  }
  throw findings.error()
}

export function keyPath(path: PropertyKey[]): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
  return steps.join('').replace(/^\./, '')
}

function describe(value: unknown): Message {
  if (typeof value === 'string') return quote(value)
  if (typeof value === 'number' || typeof value === 'boolean') return String(value)
  if (Array.isArray(value)) return value.length === 0 ? msg('yaml.emptyList') : msg('yaml.list')
  return value === undefined ? msg('yaml.missing') : msg('yaml.keys')
}

function remedyFor(value: unknown, expected: string): Message {
  if (value === undefined) return msg('yaml.addValue')
  if (typeof value === 'string' && expected === MAPPING && /[:：]/.test(value)) {
    return msg('yaml.asciiColon')
  }
  const isScalar = typeof value === 'number' || typeof value === 'boolean'
  if (isScalar && expected === TEXT) return msg('yaml.quoteValue')
  return msg('yaml.correctValue')
}
