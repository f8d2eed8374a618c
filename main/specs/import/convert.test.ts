import fc from 'fast-check'
import { expect, test } from 'vitest'
import { english } from '../../system/testing/english'
import { boxOn } from '../plan/markdown/boxes'
import { scanLines } from '../plan/markdown/lines'
import { parsePlan } from '../plan/parse'
import { renderPlan } from '../plan/render'
import { problemsFrom } from '../testing/fixtures'
import { awkwardText } from '../testing/texts'
import { convertTaskList } from './convert'

const convert = (text) => convertTaskList(text, 'tasks.md')
const graphOf = ({ tasks }) =>
  tasks.map(({ id, wave, dependencies }) => `${wave} ${id} ${dependencies}`.trim())
const guess = (pattern) => expect.arrayContaining([expect.stringMatching(pattern)])

test('spec-kit: phases, parallel marks and stated dependencies give the waves', () => {
  const result = convert(`# Tasks: Shelves
- [P] marks parallel work
## Phase 1: Setup
- [X] **T001** Make the folder
## Phase 2: Models
**Goal**: Books exist.
- [ ] T002 [P] [US1] \`book.ts\`
- [ ] T003 [P] Shelf
- [ ] T004 [P] Loan, which
  depends on T002–T003
## Phase 3: Polish
- [ ] T005 [P] Docs
- [ ] T006 [P] Tour
## Dependencies
- **Last**: T006 (tour) blocks T005. T001 before T099.
## Review
- [ ] All is tested
`)
  expect(result.format).toBe('spec-kit')
  expect(graphOf(result)).toEqual([
    '0 T001',
    '1 T002 T001',
    '1 T003 T001',
    '2 T004 T001,T002,T003',
    '4 T005 T002,T003,T004,T006',
    '3 T006 T002,T003,T004',
    '5 07-REVIEW T005,T006',
  ])
  expect(result.tasks[0]).toMatchObject({ name: 'Make the folder', status: 'completed' })
  expect(result.tasks[1].name).toBe('`book.ts`')
  expect(result.tasks[2].description).toContain('Books exist.')
  expect(english(result.guesses)).toEqual(guess(/left out: T099/))
})

test('Kiro: a parent and its children are one task, and no mark means skipped', () => {
  const result = convert(`# Implementation Plan
- [x] 4. Store
  - [-] 4.1 Save
    - Use one file
    - _Requirements: 1.2, 3.1_
- [ ]* 4.2 Test it
  - **Validates: Requirements 5.1**
- [~] 5. Search
`)
  expect(result).toMatchObject({ format: 'kiro', language: 'en' })
  expect(graphOf(result)).toEqual(['0 01-STORE', '1 02-SEARCH 01-STORE'])
  expect(result.tasks[0]).toMatchObject({ status: 'pending', requirements: ['1.2', '3.1', '5.1'] })
  expect(result.tasks[0].checklist).toEqual([
    { text: '4. Store', checked: true },
    { text: '4.1 Save', checked: false },
    { text: '4.2 Test it (optional)', checked: false },
  ])
  expect(result.tasks[0].description).toContain('- Use one file')
  expect(english(result.guesses)).toEqual(guess(/not as skipped: line 3, line 8/))
})

test("Kiro: neighbours in one wave of the list's graph run together", () => {
  const graph = '{"waves": [{"tasks": ["1.1", "2.1"]}, {"tasks": ["3"]}]}'
  const list = '- [ ] 1. X\n  - [ ] 1.1 a\n- [ ] 2. Y\n  - [ ] 2.1 b\n- [ ] 3. Z\n'
  expect(graphOf(convert(`${list}## Graph\n\`\`\`json\n${graph}\n\`\`\`\n`))).toEqual([
    '1 01-X',
    '1 02-Y',
    '2 03-Z 01-X,02-Y',
  ])
})

test('OpenSpec: each group is a task', () => {
  const result = convert(
    '## 1. 存储\r\n- [x] 1.1 保存\r\n### 验收\r\n- [x] 能读回\r\n## 2. 搜索\r\n- [ ] 2.1 查找\r\n',
  )
  expect(result).toMatchObject({ format: 'openspec', language: 'zh' })
  expect(graphOf(result)).toEqual(['0 01-存储', '1 02-搜索 01-存储'])
  expect(result.tasks.map(({ status }) => status)).toEqual(['completed', 'pending'])
})

test('repeated ids and cycles are mended, and told', () => {
  const result = convert(
    '- [ ] T001 A (depends on T002)\n- [ ] T002 B (after T001)\n- [ ] T003 C\n- [ ] T003 D\n',
  )
  expect(graphOf(result)).toEqual(['0 T001', '1 T002 T001', '2 T003 T002', '3 T003_2 T003'])
  expect(english(result.guesses)).toEqual(guess(/cycle.*T001/))
})

test.each([
  ['# Tasks\n1. Do it\n```\n- [ ] An example\n```\n', 1, /no boxes/],
  ['# Tasks\n```\n- [ ] Hidden\n', 2, /never closed/],
  ['- [ ] Do it\n'.repeat(5001), 5001, /limit of 5,000 tasks/],
])('refuses list %#', (text, line, message) => {
  expect(problemsFrom(() => convert(text))).toMatchObject([
    { file: 'tasks.md', line, message: expect.stringMatching(message) },
  ])
})

test('any list gives a plan with the same boxes', () => {
  const property = fc.property(awkwardText(80), (tail) => {
    const text = `- [ ] First\n${tail}`
    const boxes = scanLines(text).lines.flatMap((line) => boxOn(line) ?? [])
    const plan = parsePlan(renderPlan({ change: 'demo', ...convert(text) }), 'f')
    const items = plan.tasks.flatMap(({ checklist }) => checklist)
    const states = (all) => all.map(({ checked }) => checked).sort()
    expect(states(items)).toEqual(states(boxes))
    expect(items.filter(({ skipped }) => skipped)).toEqual([])
    expect(plan.warnings).toEqual([])
  })
  fc.assert(property, { seed: 3, numRuns: 400 })
})
