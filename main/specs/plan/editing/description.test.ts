import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyOperation } from './operations'
import { parsePlan } from '../parse'
import { descriptionOf } from './description'

const TABLE = `| Wave | Task-ID | Status | Dependencies |
|---|---|---|---|
| 0 | A | pending | - |
| 1 | B | pending | - |
`
const PLAN = `${TABLE}
### A - Store tags

**Profile**: fast
**Requirements**: Tag limit

Keep tags on disk.
<!-- Ask about the format. -->

#### Files
- \`src/tags.ts\`

**Checklist**:
**Tests**:
- [ ] Save a tag
  with its colour

Mind the lock.

**Execution log**:
- Began

### B - Pick a tag
**Checklist**:
- [ ] Show a list
`
const SHOWN = 'Keep tags on disk.\n\n#### Files\n- `src/tags.ts`\n\nMind the lock.'

const taskOf = (plan, id) => parsePlan(plan, 'tasks.md').tasks.find((task) => task.id === id)
const describe = (plan, task, text, was = descriptionOf(taskOf(plan, task))) =>
  applyOperation(plan, 'tasks.md', { op: 'edit_task', task, description: { was, text } })

test('a description is the section without its fields, checklist, comments and log', () => {
  expect(descriptionOf(taskOf(PLAN, 'A'))).toBe(SHOWN)
  expect(descriptionOf(taskOf(PLAN, 'B'))).toBe('')
})

test.each(['\n', '\r\n'])('an edit changes only its own lines, with the line end %j', (end) => {
  const plan = PLAN.replaceAll('\n', end)
  const edited = describe(plan, 'A', `First.\n${SHOWN.replace('the lock', 'both locks')}\nLast.`)
  expect(edited).toBe(
    plan
      .replace('Keep tags', `First.${end}Keep tags`)
      .replace('the lock.', `both locks.${end}Last.`),
  )
})

test('a first description goes above the checklist, and an emptied one leaves the rest', () => {
  expect(describe(PLAN, 'B', 'Sort it.')).toContain('Pick a tag\n\nSort it.\n\n**Checklist**:')
  const emptied = describe(PLAN, 'A', '')
  expect(descriptionOf(taskOf(emptied, 'A'))).toBe('')
  for (const kept of ['**Profile**: fast', 'Ask about the format', 'with its colour', '- Began'])
    expect(emptied).toContain(kept)
})

test('an edit made elsewhere is merged, or refuses one of the same line', () => {
  const moved = PLAN.replace('Mind the lock', 'Mind the gap')
  const merged = describe(moved, 'A', SHOWN.replace('on disk', 'in memory'), SHOWN)
  expect(merged).toBe(moved.replace('on disk', 'in memory'))
  expect(() => describe(moved, 'A', SHOWN.replace('lock', 'key'), SHOWN)).toThrow('elsewhere')
})

test('whatever is typed, one edit after another, the plan keeps its structure', () => {
  const line = fc.constantFrom(
    ...['', 'Words.', '- [ ] An item', '### C - A task', '```', '**Status**: completed'],
    ...['<!--', '**Checklist**:', '**Execution log**:', '- a bullet', ...TABLE.split('\n')],
    ...SHOWN.split('\n'),
  )
  const structure = (plan) =>
    parsePlan(plan, 'tasks.md').tasks.map(({ id, status, profile, checklist }) => [
      ...[id, status, profile],
      checklist.map(({ text }) => text),
    ])
  const text = fc.array(line, { maxLength: 8 }).map((lines) => lines.join('\n'))
  fc.assert(
    fc.property(fc.constantFrom('A', 'B'), fc.array(text, { maxLength: 3 }), (task, texts) => {
      const edited = texts.reduce((plan, typed) => describe(plan, task, typed), PLAN)
      expect(structure(edited)).toEqual(structure(PLAN))
    }),
    { seed: 20, numRuns: 200 },
  )
})
