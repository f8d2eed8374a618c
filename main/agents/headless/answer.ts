import { z } from 'zod'
import { msg, type Message } from '#contract/message'
import { parseJson } from '../../system/json'
import { oneLine } from '../../system/text'

const recordSchema = z.record(z.string(), z.unknown())
const shapeSchema = z.looseObject({
  properties: recordSchema.optional(),
  required: z.array(z.string()).optional(),
  items: recordSchema.optional(),
})

/**
 * The answer in a model's last message: all of it, or the one code block that it ends with. JSON in
 * the middle of prose does not count, since it may be quoted from the work under review.
 */
export function readAnswer(
  message: string,
  schema: object,
): { answer: unknown } | { failure: Message } {
  const value = parseJson(message, recordSchema) ?? parseJson(closingBlock(message), recordSchema)
  if (!value)
    return {
      failure: msg('verdict.notGiven', { answer: oneLine(message) || msg('verdict.nothing') }),
    }
  const answer = withoutUnsetKeys(value, schema)
  const { error } = z.fromJSONSchema({ ...schema }).safeParse(answer)
  if (error) return { failure: msg('verdict.malformed', { why: oneLine(z.prettifyError(error)) }) }
  return { answer }
}

function closingBlock(message: string): string {
  const [, block = '', after, ...more] = message.split(/^```(?:json)?[ \t\r]*$/m)
  return after?.trim() === '' && more.length === 0 ? block : ''
}

/** OpenAI takes only schemas that require every key, so an optional one is made nullable. */
export function strictSchema(schema: unknown): unknown {
  const shape = shapeSchema.safeParse(schema).data
  if (shape?.items) return { ...shape, items: strictSchema(shape.items) }
  if (!shape?.properties) return schema
  const properties = Object.entries(shape.properties).map(([key, value]) => {
    const strict = strictSchema(value)
    const isRequired = shape.required?.includes(key)
    return [key, isRequired ? strict : { anyOf: [strict, { type: 'null' }] }] as const
  })
  return {
    ...shape,
    properties: Object.fromEntries(properties),
    required: Object.keys(shape.properties),
    additionalProperties: false,
  }
}

/** Undoes `strictSchema` in an answer. */
function withoutUnsetKeys(value: unknown, schema: unknown): unknown {
  const { properties, required = [], items } = shapeSchema.safeParse(schema).data ?? {}
  if (Array.isArray(value)) return value.map((item) => withoutUnsetKeys(item, items))
  const record = recordSchema.safeParse(value).data
  if (!record || !properties) return value
  const entries = Object.entries(record)
    .filter(([key, each]) => each !== null || required.includes(key))
    .map(([key, each]) => [key, withoutUnsetKeys(each, properties[key])] as const)
  return Object.fromEntries(entries)
}
