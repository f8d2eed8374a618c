import { expect, test } from 'vitest'
import { readForm } from './questions'
import { requestFor } from './tool-call'
import { TurnReader } from './turn-reader'

function reading(updates, response = undefined) {
  const events = []
  const reader = new TurnReader({}, (event) => events.push(event))
  for (const update of updates) reader.read(update)
  reader.end(response)
  return { reader, events }
}
const say = (text) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } })
const call = (fields) => ({ sessionUpdate: 'tool_call_update', toolCallId: '1', ...fields })

test('a call is shown once, with its input, and the last message is what follows it', () => {
  const diff = { type: 'diff', path: '/w/a.txt', oldText: 'a\nb\n', newText: 'a\nc\n' }
  const { reader, events } = reading([
    ...[say('First'), say(' this.\n\nThen'), say(' that.')],
    call({ sessionUpdate: 'tool_call', title: 'edit', kind: 'edit' }),
    call({ status: 'in_progress', title: null, rawInput: { path: '/w/a.txt' } }),
    call({ status: 'completed', content: [diff] }),
    ...[say('All'), say(' done.')],
  ])
  expect(events).toEqual([
    { type: 'message', text: 'First this.' },
    { type: 'message', text: '\n\nThen that.' },
    { type: 'tool', what: 'edit /w/a.txt' },
    { type: 'diff', path: '/w/a.txt', lines: ['@@ 1', ' a', '-b', '+c'] },
    { type: 'message', text: 'All done.' },
  ])
  expect(reader.message).toBe('All done.')
  expect(reader.unaskedEdits).toHaveLength(1)
})

test('a call whose input is streamed as text is shown, and asked for, with that input', () => {
  const text = (text) => [{ type: 'content', content: { type: 'text', text } }]
  const { reader, events } = reading([
    call({ sessionUpdate: 'tool_call', title: 'Bash', kind: 'execute', content: text('') }),
    call({ status: 'in_progress', content: text('{"command":"echo {}') }),
    call({ status: 'in_progress', content: text('{"command":"echo {} | jq"}') }),
    call({ status: 'in_progress', content: text('{"command":"its output"}') }),
  ])
  expect(events).toEqual([{ type: 'tool', what: 'echo {} | jq' }])
  expect(reader.asks({ toolCallId: '1' }).request.command).toBe('echo {} | jq')
})

test('a code block with an empty line is shown in one piece', () => {
  const { events } = reading(['See:\n\n', '```js\na\n\n', 'b\n```\n\n', 'Done.'].map(say))
  expect(events.map(({ text }) => text.trim())).toEqual(['See:', '```js\na\n\nb\n```', 'Done.'])
})

test.each([
  ['inside the input', { inputTokens: 130, totalTokens: 140 }, 10],
  ['apart', { inputTokens: 100, totalTokens: 140 }, 10],
  ['apart, as are thoughts', { inputTokens: 100, thoughtTokens: 5, totalTokens: 145 }, 15],
  ['inside, as are thoughts', { inputTokens: 130, thoughtTokens: 5, totalTokens: 140 }, 10],
])('cached tokens count once where they are %s', (_name, counts, outputTokens) => {
  const { events } = reading([], { usage: { cachedReadTokens: 30, outputTokens: 10, ...counts } })
  expect(events[0].usage).toEqual({ inputTokens: 100, cachedTokens: 30, outputTokens, costUsd: 0 })
})

test('tokens that came with each step do not count again, and odd ones count as none', () => {
  const usage = { inputTokens: 1e308, outputTokens: 2 }
  const { events } = reading([{ ...say(''), _meta: { usage } }], { usage })
  expect(events).toMatchObject([{ usage: { inputTokens: 0, outputTokens: 2 } }])
})

test('a request that is too long, or too deep, can still be shown', () => {
  const long = requestFor({ kind: 'execute', rawInput: { command: 'x'.repeat(200_000) } })
  expect(long.detail).toMatch(/^x{100000}\n… and 100000 more/)
  const deep = JSON.parse(`${'['.repeat(60_000)}${']'.repeat(60_000)}`)
  expect(requestFor({ title: 'Look', rawInput: { deep } }).detail).toMatch(/^Look\n/)
})

test("a form's answers go back as its own values", () => {
  const colours = [
    { const: 'r', title: 'Red, dark' },
    { const: 'b', title: 'Blue' },
  ]
  const properties = {
    one: { type: 'string', oneOf: colours },
    many: { type: 'array', title: 'Others', items: { anyOf: colours } },
    sure: { type: 'boolean' },
    count: { type: 'integer' },
  }
  const form = readForm({ mode: 'form', message: 'Which?', requestedSchema: { properties } })
  expect(form.questions.map(({ question }) => question)).toEqual([
    'Which?',
    'Others',
    'sure',
    'count',
  ])
  expect(form.fill(['Blue', 'Blue, Red, dark', 'no', '3'])).toEqual({
    one: 'b',
    many: ['r', 'b'],
    sure: false,
    count: 3,
  })
  expect(form.fill(['Green', 'Blue, or none'])).toMatchObject({
    one: 'Green',
    many: ['Blue, or none'],
  })
})

test.each([
  [
    'in pieces',
    [
      { _meta: { terminal_output_delta: { data: 'one\n' } } },
      { _meta: { terminal_output_delta: { data: 'two' } } },
    ],
  ],
  ['as raw results', [{ rawOutput: [{ result: 'one' }, { result: 'two' }] }]],
  ['as raw text', [{ rawOutput: 'one\ntwo' }]],
])("a command's output is shown when it comes %s", (_how, updates) => {
  const { events } = reading([
    call({ sessionUpdate: 'tool_call', title: 'ls', kind: 'execute', status: 'in_progress' }),
    ...updates.map(call),
    call({ status: 'completed' }),
  ])
  expect(events.at(-1)).toEqual({ type: 'detail', text: 'one\ntwo' })
})
