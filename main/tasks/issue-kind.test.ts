import { expect, test } from 'vitest'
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
