import { expect, test } from 'vitest'
import { planOf, planWithSection, problemsFrom } from '../../testing/fixtures'
import { applyOperation } from './operations'
import { parsePlan } from '../parse'
import { replayStep } from './replay'

const apply = (text, operation) => applyOperation(text, 'tasks.md', operation)
const adding = { op: 'add_task', name: 'New', wave: 0, dependencies: [], items: [] }
const cellOf = (text, id) =>
  text
    .split('\n')
    .find((row) => row.includes(`| ${id} | pending`))
    .split('|')[4]
    .trim()

test('a new task follows the language, columns, headings and bullets of its plan', () => {
  const head =
    '| Wave | Task-ID | 状态    | 说明     |\n|---|---|---|---|\n| 0    | 01-A    | 🟩 完成 | 甲       |\n'
  const section = '\n#### 任务：01-A\n* [x] 写好\n'
  const added = { ...adding, name: '乙', wave: 1, items: ['测试'], requirements: ['标签'] }
  expect(apply(`${head}${section}\n---\n\n尾注\n`, added)).toBe(
    `${head}| 1    | 02-乙   | 🟦 空闲 | 乙       |\n${section}\n---\n\n` +
      '#### 任务：02-乙 - 乙\n\n**需求**: 标签\n\n**检查清单**:\n* [ ] 测试\n\n---\n\n尾注\n',
  )
})

test('an id that was pasted with an invisible emoji mark finds its section', () => {
  const id = '01-A\ufe0f'
  const text = `| Wave | ID |\n|---|---|\n| 0 | ${id} |\n`
  const edited = apply(text, { op: 'add_item', task: id, text: 'Works' })
  expect(parsePlan(edited, 'tasks.md').tasks).toMatchObject([
    { id, checklist: [{ text: 'Works' }] },
  ])
})

test('a table gains the column that it needs, with what the sections said', () => {
  const sections = '\n### A\n### B\n**Depends on**: A\n### C\n'
  const text = `| Wave | ID |\n|---|---|\n| 0 | A |\n| 1 | B |\n| 1 | C |\n${sections}`
  expect(apply(text, { op: 'edit_task', task: 'C', dependencies: ['b'] })).toBe(
    `| Wave | ID | Dependencies |\n|---|---|---|\n| 0 | A | - |\n| 1 | B | A |\n| 1 | C | B |\n${sections}`,
  )
})

test.each([
  ['01-03', { op: 'delete_task', task: '02-API' }, '01-03'],
  ['01-03 (core)', { op: 'delete_task', task: '03-C' }, '01-A, 02-API (core)'],
  [
    '01，03',
    { op: 'split_task', task: '03-C', name: 'More', items: [{ was: 'Do it' }] },
    '01，03，05-MORE',
  ],
  ['02-*, 03 (a, b)', { ...adding, id: '02-NEW' }, '02-API, 03 (a, b)'],
  ['02', { ...adding, id: '02-NEW' }, '02-API'],
  ['ALL', adding, 'ALL'],
  ['ALL', { op: 'delete_wave', wave: 1 }, 'ALL, 02-API, 03-C'],
  ['01', { op: 'delete_task', task: '01-A' }, '-'],
  ['none', { op: 'edit_task', task: '04-D', dependencies: ['03-C'] }, '03-C'],
])('the dependencies %j after %j are %j', (cell, operation, expected) => {
  const text = planOf([
    [0, '01-A'],
    [1, '02-API'],
    [1, '03-C'],
    [2, '04-D', cell],
  ])
  expect(cellOf(apply(text, operation), '04-D')).toBe(expected)
})

test('a split takes along the details and labels of its items', () => {
  const text = planWithSection('- [ ] Stay\n**Tests**:\n  * [x] Go\n    - detail\n- [ ] Last\n')
  const edited = apply(text, {
    op: 'split_task',
    task: '01-A',
    name: 'Part',
    items: [{ was: 'Go' }],
  })
  expect(edited.slice(edited.indexOf('###'))).toBe(
    '### 01-A - Work\n- [ ] Stay\n**Tests**:\n- [ ] Last\n\n### 02-PART - Part\n\n**Tests**:\n* [x] Go\n  - detail\n',
  )
})

test.each([
  [
    '1. [ ] One\n   more\n\n**Execution log**:\n- ran',
    { op: 'add_item', text: 'Two' },
    '1. [ ] One\n   more\n2. [ ] Two\n\n**Execution log**:\n- ran',
  ],
  ['Text\n', { op: 'add_item', text: 'One' }, 'Text\n\n**Checklist**:\n- [ ] One\n'],
  [
    '+ [X] Old <!-- id -->\n',
    { op: 'edit_item', was: 'Old', text: 'New', state: 'done' },
    '+ [X] New <!-- id -->\n',
  ],
  ['- [ ] Old\n  - why\n  - [ ] Child\n', { op: 'delete_item', was: 'Old' }, '  - [ ] Child\n'],
  [
    '**Serves**: A; B\n',
    { op: 'edit_task', requirements: ['B', 'C, D'] },
    '**Serves**: B; `C, D`\n',
  ],
  [
    '**Serves**:\n* A\n* B\n',
    { op: 'edit_task', requirements: ['A', 'C'] },
    '**Serves**:\n* A\n* C\n',
  ],
  [
    '**Serves**:\n* A\n- [ ] Do _Requirements: 1_\n',
    { op: 'edit_task', requirements: [] },
    '- [ ] Do\n',
  ],
  [
    '- [ ] New above\n- [ ] Old\n',
    { op: 'edit_item', was: 'Old', state: 'done' },
    '- [ ] New above\n- [x] Old\n',
  ],
  [
    '- [ ] New above\n- [ ] Same\n- [ ] Same\n',
    { op: 'edit_item', was: 'Same', twin: { nth: 1, of: 2 }, text: 'Second' },
    '- [ ] New above\n- [ ] Same\n- [ ] Second\n',
  ],
  [
    '- [ ] It\r\n  wraps <!-- why -->\r\ntwice\r\n  verify: `make`\r\n  - a detail\r\n',
    { op: 'edit_item', was: 'It wraps twice', text: 'New' },
    '- [ ] New\r\n   <!-- why -->\r\n  verify: `make`\r\n  - a detail\r\n',
  ],
  [
    '- [ ] It\n  wraps\n  _Requirements: 1.2_\nProfile: quick\n',
    { op: 'edit_item', was: 'It wraps', text: 'New' },
    '- [ ] New\n  _Requirements: 1.2_\nProfile: quick\n',
  ],
  ['- [ ] Stay\n- [ ] It\nwraps\n', { op: 'delete_item', was: 'It wraps' }, '- [ ] Stay\n'],
  ['- [ ] It\nwraps\n', { op: 'add_item', text: 'Two' }, '- [ ] It\nwraps\n- [ ] Two\n'],
  ['**配置**：quick\n', { op: 'edit_task', profile: null }, '**配置**：-\n'],
])('edits the section %j with %j', (body, operation, expected) => {
  expect(apply(planWithSection(body), { task: '01-A', ...operation })).toBe(
    planWithSection(expected),
  )
})

test('an edit of a task keeps what was changed since the editor read it, or is refused', () => {
  const text = planOf([
    [0, 'A'],
    [0, 'B'],
    [0, 'C'],
    [0, 'D'],
    [1, 'E', 'A, C'],
  ])
  const was = {
    name: 'Old',
    dependencies: ['A', 'B'],
    profile: null,
    agent: null,
    requirements: [],
  }
  const edit = { op: 'edit_task', task: 'E', was }
  expect(cellOf(apply(text, { ...edit, dependencies: ['B', 'D'] }), 'E')).toBe('C, D')
  expect(() => apply(text, { ...edit, name: 'Mine' })).toThrow('name of E was changed to "Work"')
})

test('undoing a deletion beside another edit gives back the place and the spelling of the task', () => {
  const rows =
    '| Wave | ID | Deps |\n|-|-|-|\n| 0 | 01-A | - |\n| 1 | 02-B | 01 |\n| 2 | 03-C | 01-02 |\n'
  const sections =
    '## Wave 0\n\n### 01-A\n- [ ] One\n\n---\n\n## Later\n\n### 02-B\n- [ ] Two\n\n---\n\n### 03-C\n'
  const to = `${rows}\n${sections}`
  const from = apply(to, { op: 'delete_task', task: '02-B' })
  const elsewhere = (text) => text.replace('One', 'One\n- [ ] More')
  expect(replayStep(elsewhere(from), 'tasks.md', { from, to })).toBe(elsewhere(to))
})

test('a deleted task also leaves a table that repeats the plan', () => {
  const text = `${planOf([
    [0, 'A'],
    [1, 'B'],
  ])}\n## Progress\n| Wave | ID |\n|-|-|\n| 0 | A |\n| 1 | B |\n`
  expect(parsePlan(apply(text, { op: 'delete_task', task: 'A' }), 'f').tasks).toMatchObject([
    { id: 'B' },
  ])
})

test.each([
  [{ op: 'edit_task', task: 'A', dependencies: ['B'] }, 'refused', /cycle: A → B → A/],
  [
    { op: 'edit_task', task: 'B', dependencies: ['C'] },
    'refused',
    /B in wave 0 cannot depend on C/,
  ],
  [{ ...adding, dependencies: ['C'] }, 'refused', /cannot depend on C/],
  [{ ...adding, id: 'a' }, 'refused', /already has a task "A"/],
  [{ ...adding, id: '../x' }, 'bad_input', /it is a path/],
  [{ ...adding, dependencies: ['Z'] }, 'bad_input', /no task "Z"/],
  [{ op: 'delete_item', task: 'A', was: 'Other' }, 'refused', /no longer has the item "Other"/],
  [{ op: 'split_task', task: 'A', name: 'x', items: [{ was: 'Gone' }] }, 'refused', /"Gone"/],
  [{ op: 'delete_item', task: 'A', was: 'Do it', twin: { nth: 1, of: 2 } }, 'refused', /which one/],
  [{ op: 'delete_wave', wave: 0, tasks: ['A'] }, 'refused', /now has other tasks/],
  [{ op: 'insert_wave', wave: 1 }, 'refused', /highest wave/],
])('refuses %j', (operation, code, message) => {
  const text = planOf([
    [0, 'A'],
    [0, 'B', 'A'],
    [9999, 'C'],
  ])
  expect(problemsFrom(() => apply(text, operation))).toMatchObject([
    { code, file: 'tasks.md', message: expect.stringMatching(message) },
  ])
})
