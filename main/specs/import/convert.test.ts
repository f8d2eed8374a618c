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

test('Kiro: a task that resumes after a gap in the graph waits, and a checkpoint holds nothing up', () => {
  const waves = [['1.1', '2.1', '3.1'], ['1.2', '2.2'], ['3.2', '1.3'], ['5.1']]
  const boxes = [
    '1. X',
    '1.1 a',
    '1.2 a',
    '1.3* a',
    '2. B',
    '2.1 b',
    '2.2 b',
    '3. C',
    '3.1 c',
    '3.2 c',
    '4. Checkpoint',
    '5. E',
    '5.1 e',
  ]
  const graph = JSON.stringify({ waves: waves.map((tasks) => ({ tasks })) }, null, 2)
  const list = boxes.map((text) => `- [ ] ${text}\n`).join('')
  expect(graphOf(convert(`${list}## Graph\n\`\`\`json\n${graph}\n\`\`\`\n`))).toEqual([
    '1 01-X',
    '1 02-B',
    '2 03-C 01-X,02-B',
    '3 04-CHECKPOINT 03-C',
    '3 05-E 03-C',
  ])
})

const stories = (statements, size = 1) => {
  const titles = ['Foundation', 'User Story 1', 'User Story 2', 'User Story 3', 'Polish']
  const phases = titles.map((title, phase) => {
    const boxes = Array.from({ length: size }, (_, at) => `- [ ] T${phase + 1}${at} Work\n`)
    return `## Phase ${phase + 1}: ${title}\n${boxes.join('')}`
  })
  return `# Tasks: Shelves 2\n${phases.join('')}## Dependencies\n${statements}\n`
}

test.each([
  ['Nothing is said.', [1, 2, 3]],
  ['- User stories can proceed in parallel', [1, 1, 1]],
  ['- User stories cannot run in parallel', [1, 2, 3]],
  ['- Tests within the stories can run in parallel', [1, 2, 3]],
  ['- **US2**: Can start after Phase 1 - May integrate with US1', [1, 1, 2]],
  ['- US2 can run in parallel with US1', [1, 1, 2]],
  ['- US2 and US3 can run in parallel after US1', [1, 2, 2]],
  ['- All stories are independent\n- **User Story 3**: Builds on US1', [1, 1, 2]],
  ['- US2 (T30) blocked by Phase 1\n- US3 depends on T30', [1, 1, 2]],
  ['- All stories are independent\n- US1 → US2 → US3', [1, 2, 3]],
  ['- US2: independent\n- Phase 4: after Phase 1–Phase 3', [1, 1, 2]],
  ['- 用户故事 2：与 US1 独立，基础完成后可开始\n- US3 依赖 US1 完成', [1, 1, 2]],
])('stories run as the list says: %s', (statements, waves) => {
  const { tasks } = convert(stories(statements))
  expect(tasks.map(({ wave }) => wave)).toEqual([0, ...waves, Math.max(...waves) + 1])
})

test('a long list can be grouped by story, which keeps its boxes and what runs in parallel', () => {
  const text = stories('- User stories can proceed in parallel', 4)
  expect(convert(text).groupedTasks).toBe(5)
  expect(convert(stories('', 2)).groupedTasks).toBeUndefined()
  const grouped = convertTaskList(text, 'tasks.md', { group: true })
  expect(graphOf(grouped)).toEqual([
    '0 01-FOUNDATION',
    '1 02-USER-STORY-1 01-FOUNDATION',
    '1 03-USER-STORY-2 01-FOUNDATION',
    '1 04-USER-STORY-3 01-FOUNDATION',
    '2 05-POLISH 02-USER-STORY-1,03-USER-STORY-2,04-USER-STORY-3',
  ])
  expect(grouped.tasks.map(({ checklist }) => checklist.length)).toEqual([4, 4, 4, 4, 4])
})

test('deferred work is in no brief, and its boxes are skipped', () => {
  const result = convert(`## 1. Deferred loading
- [ ] 1.1 Load late
### Deferred to the next release
Drop the old reader.
## 2. Sync (deferred)
- [ ] 2.1 Sync it
## 3. Future-proof it
- [ ] 3.1 Version it
`)
  expect(graphOf(result)).toEqual([
    '0 01-DEFERRED-LOADING',
    '1 02-FUTURE-PROOF-IT 01-DEFERRED-LOADING',
    '1 03-SYNC-DEFERRED',
  ])
  expect(JSON.stringify(result.tasks)).not.toContain('old reader')
  expect(result.tasks.map(({ status }) => status)).toEqual(['pending', 'pending', 'completed'])
  expect(result.tasks[2].checklist).toEqual([
    { text: '2.1 Sync it', checked: false, skipped: true },
  ])
  expect(english(result.guesses)).toEqual(guess(/left out: "Deferred to the next release"/))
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
