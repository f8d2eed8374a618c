import { expect, test } from 'vitest'
import { problemsFrom } from '../testing/fixtures'
import { parsePlan } from './parse'

const taskWith = (line) =>
  parsePlan(
    `| Wave | Task-ID | Status |\n|---|---|---|\n| 1 | A | pending |\n\n### A - Fines\n\n${line}\n\n- [ ] Build it\n`,
    'tasks.md',
  ).tasks[0]
const namesIn = (line) => taskWith(line).bestOf?.map(({ agent, model }) => `${agent}:${model}`)

test.each([
  ['**Sealed tests**: yes', true],
  ['- **Sealed Tests:** Yes.', true],
  ['Sealed tests: `true`', true],
  ['**sealed_tests**: yes (it is subtle)', true],
  ['**密封测试**：是', true],
  ['**Sealed tests**: no', false],
  ['**Sealed tests**: -', undefined],
  ['```\n**Sealed tests**: yes\n```', undefined],
])('%j gives %s, and does not group the items below it', (line, expected) => {
  expect(taskWith(line).sealedTests).toBe(expected)
  expect(taskWith(line).checklist[0].heading).toBeNull()
})

test.each([
  ['**Best of**: 2', ['null:null', 'null:null']],
  ['**Best-of:** ２ agents', ['null:null', 'null:null']],
  ['**Best of**: claude:opus，codex', ['claude:opus', 'codex:null']],
  [
    '**Best of**: 3 (`opencode:ollama/llama3:8b`)',
    ['opencode:ollama/llama3:8b', 'null:null', 'null:null'],
  ],
  ['**Best of**: 1', undefined],
  ['**Best of**: none', undefined],
])('%j', (line, expected) => expect(namesIn(line)).toEqual(expected))

test.each([
  '**Sealed tests**: maybe',
  '**Best of**: three',
  '**Best of**: 0',
  '**Best of**: 30',
  '**Best of**: 2.5',
  '**Best of**: 2 (claude, codex, gemini)',
  '**Best of**: claude:--help, codex',
])('%j is refused with its line', (line) => {
  expect(problemsFrom(() => taskWith(line))).toMatchObject([
    { line: 7, remedy: expect.stringContaining('Write') },
  ])
})
