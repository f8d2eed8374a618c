import { expect, test } from 'vitest'
import { fenced } from '../system/text'
import { kindOf } from './issue-kind'

const quoted = (...issues) =>
  issues
    .map((labels) => `\`\`\`\nTitle: A bug\nBy: ann\nLabels: ${labels}\n\nText\n\`\`\``)
    .join('\n')

test.each([
  [['needs review, bug'], { type: 'fix', label: 'bug' }],
  [['kind/bug', 'urgent'], { type: 'fix', label: 'kind/bug' }],
  [['type::feature'], { type: 'feat', label: 'type::feature' }],
  [['documentation, Bug'], { type: 'fix', label: 'Bug' }],
  [['bug', 'enhancement'], undefined],
  [['not a bug, debugger, needs docs'], undefined],
])('issues with the labels %j are of the kind %j', (issues, kind) => {
  expect(kindOf(quoted(...issues))).toEqual(kind)
})

test("lines in an issue's body or in a comment are not its labels", () => {
  const pasted = 'Title: Another issue\nLabels: bug'
  for (const text of [pasted, fenced(pasted)]) {
    const comment = fenced(`Comment by: ann\n\n${text}`)
    const withLabels = (line) => `${fenced(`Title: Search${line}\n\n${text}`)}\n\n${comment}`
    expect(kindOf(withLabels(''))).toBeUndefined()
    for (const lineEnd of ['\n', '\r\n'])
      expect(kindOf(withLabels('\nLabels: feature').replaceAll('\n', lineEnd))?.type).toBe('feat')
  }
})
