import { expect, test } from 'vitest'
import { joined, mapLiterals, messageSchema, msg } from '../message'
import { reasonSchema } from '../reason'
import { render } from './languages'
import { englishJson, inEnglish } from './render'

test('a message inside another is rendered in the same language', () => {
  const message = msg('reason.failed_elsewhere', { host: 'desk', why: msg('reason.interrupted') })
  expect(inEnglish(message)).toBe('Failed on desk: Interrupted')
  expect(render(message, 'zh')).toBe('在 desk 上失败：已中断')
})

test("a list is joined with the language's own punctuation", () => {
  const names = msg('reason.designing', { agents: ['Codex', 'Gemini'] })
  expect(inEnglish(names)).toBe('Drafting independently: Codex, Gemini')
  expect(render(names, 'zh')).toBe('各自起草中：Codex、Gemini')
  const parts = [msg('reason.paused'), msg('reason.merged')]
  expect(inEnglish(joined(parts, 'clauses'))).toBe('Paused; Merged into the change')
  expect(render(joined(parts, 'clauses'), 'zh')).toBe('已暂停；已合并到变更分支')
  expect(render(joined(parts, 'sentences'), 'zh')).toBe('已暂停已合并到变更分支')
})

test.each(['{{why}}', '$t(reason.paused)', "$& $' $$ $1", '<b>"a" & b</b>', 'reason.paused'])(
  'the value %j stays text',
  (host) => {
    const message = msg('reason.failed_elsewhere', { host, why: 'no' })
    expect(inEnglish(message)).toBe(`Failed on ${host}: no`)
    expect(inEnglish(joined([message, host], 'clauses'))).toBe(`Failed on ${host}: no; ${host}`)
  },
)

test('an empty part leaves no stray separator', () => {
  expect(inEnglish(joined([msg('reason.paused'), ''], 'clauses'))).toBe('Paused')
})

test('mapping the literal texts reaches every depth, and leaves the catalogue’s words alone', () => {
  const why = msg('reason.designing', { agents: ['codex', msg('reason.paused')] })
  const message = msg('reason.failed_elsewhere', { host: 'desk', why })
  expect(inEnglish(mapLiterals(message, (text) => text.toUpperCase()))).toBe(
    'Failed on DESK: Drafting independently: CODEX, Paused',
  )
})

test('a reason that was stored as English text is shown as it is', () => {
  const stored = { code: 'crashed', text: 'Crashed 3 times', values: { times: 3 } }
  expect(render(reasonSchema.parse(stored).text, 'zh')).toBe('Crashed 3 times')
})

test('a key from another version still shows its values', () => {
  const stored = messageSchema.parse({ key: 'gate.newProof', values: { file: 'a.ts' } })
  expect(render(stored, 'zh')).toBe('gate.newProof a.ts')
})

test('JSON for programs holds English text in place of messages', () => {
  const value = { reason: { code: 'paused', text: msg('reason.paused') }, key: 'k', values: [1] }
  expect(JSON.parse(englishJson(value))).toEqual({
    reason: { code: 'paused', text: 'Paused' },
    key: 'k',
    values: [1],
  })
})
