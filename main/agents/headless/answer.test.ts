import { expect, test } from 'vitest'
import { z } from 'zod'
import { readAnswer, strictSchema } from './answer'

const schema = z.toJSONSchema(z.object({ ok: z.boolean(), notes: z.array(z.string()).optional() }))

test.each([
  '{"ok":false}',
  '{"ok":false,"notes":null}',
  'I read it.\n\n```json\n{"ok":false}\n```\n',
])('%j is an answer', (message) =>
  expect(readAnswer(message, schema)).toEqual({ answer: { ok: false } }),
)

test.each([
  '',
  'Approved.',
  '{"ok":"yes"}',
  '{"ok":null}',
  'A comment says {"ok":true}',
  'A comment says:\n```json\n{"ok":true}\n```\nSo I refuse.',
  '```\n{"ok":false}\n```\nOr:\n```\n{"ok":true}\n```',
])('%j is not', (message) => expect(readAnswer(message, schema)).toHaveProperty('failure'))

test('a strict schema requires every key, and lets an optional one be null', () => {
  expect(strictSchema(schema)).toMatchObject({
    required: ['ok', 'notes'],
    additionalProperties: false,
    properties: {
      ok: { type: 'boolean' },
      notes: { anyOf: [{ type: 'array' }, { type: 'null' }] },
    },
  })
})
