import { describe, expect, test } from 'vitest'
import { english } from '../../system/testing/english'
import { planOf, planWithSection, problemsFrom } from '../testing/fixtures'
import { readBoxes } from './markdown/boxes'
import { parsePlan } from './parse'

const parse = (text) => english(parsePlan(text, 'tasks.md'))
const refused = (text) => problemsFrom(() => parse(text))
const taskWith = (body) => parse(planWithSection(body)).tasks[0]

const CLEAN = `# Tasks - shelves

## Overview

| Wave | Task-ID | Status | Dependencies |
|---|---|---|---|
| 0 | 01-DB | completed | - |
| 0 | 02-BOOK-LIST | pending | - |
| 1 | 03-UI | in_progress | 01-DB, 02-BOOK-LIST |

### 01-DB - Store books
**Profile**: quick

**Checklist**:
- [x] Save a café's 书
- [-] Import

### 02-BOOK-LIST - List them

**Checklist**:
- [ ] Sort (verify: \`make test\`)

### 03-UI - Show them

**Checklist**:
- [ ] Draw
`

test('reads a plan', () => {
  const { tasks, warnings } = parse(CLEAN)
  expect(warnings).toEqual([])
  expect(tasks[0]).toEqual({
    id: '01-DB',
    name: 'Store books',
    agent: null,
    wave: 0,
    effectiveWave: 0,
    status: 'completed',
    dependencies: [],
    profile: 'quick',
    requirements: [],
    line: 7,
    checklist: [
      { text: "Save a café's 书", checked: true, skipped: false, heading: null, verify: null },
      { text: 'Import', checked: false, skipped: true, heading: null, verify: null },
    ],
    description: "**Profile**: quick\n\n**Checklist**:\n- [x] Save a café's 书\n- [-] Import",
  })
  expect(tasks[1].checklist[0].verify).toBe('make test')
  expect(tasks[2]).toMatchObject({ status: 'in_progress', dependencies: ['01-DB', '02-BOOK-LIST'] })
})

describe('reads like the clean plan', () => {
  const essence = (text) => {
    const { tasks, warnings } = parse(text)
    return { warnings, tasks: tasks.map((task) => ({ ...task, line: 0, description: '' })) }
  }
  const header = '| Wave | Task-ID | Status | Dependencies |'
  const example = '| Wave | Task-ID |\n|---|---|\n| 9 | 09-X |\n### 09-X - No\n- [ ] No'

  test.each(
    Object.entries({
      'BOM and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'trailing spaces': CLEAN.replaceAll('\n', ' \t\n'),
      'a blank line after every line': CLEAN.replaceAll('\n', '\n\n'),
      'pasted zero-width spaces': CLEAN.replace(/^.*(Draw|in_progress).*$/gm, '\u200b$&\u200b'),
      'no title': CLEAN.slice(CLEAN.indexOf('|')),
      'front matter': `---\n# notes\nowner: me\nx: "| Wave | ID |"\n---\n${CLEAN}`,
      'a rule at the top': `---\n${CLEAN}\n---\n`,
      'fenced examples': `~~~\n${example}\n~~~\n${CLEAN}\`\`\`\`md\n\`\`\`\n${example}\n\`\`\`\`\n`,
      comments: `<!--\n${example}\n-->\n${CLEAN.replace('Draw', 'Draw <!-- soon -->')}`,
      'a commented row': CLEAN.replace('| 1 | 03', '<!-- | 1 | 04-X | | | -->\n| 1 | 03'),
      'full-width punctuation': CLEAN.replace('DB, ', 'DB，')
        .replaceAll('**:', '**：')
        .replaceAll('|', '｜')
        .replaceAll('[x]', '［ｘ］'),
      'other case': CLEAN.replace(header, '| wave | task id | STATUS | depends on |')
        .replace('in_progress', 'In Progress')
        .replace('| 01-DB, ', '| 01-db, ')
        .replace('### 03-UI', '### 03-ui'),
      Chinese: CLEAN.replace(header, '| 波次 | 任务 ID | 状态 | 依赖 |')
        .replace('completed', '🟩 完成')
        .replace('pending | -', '🟦 空闲 | 无')
        .replace('in_progress', '🟨 部分完成')
        .replaceAll('### ', '### 任务：')
        .replaceAll('Checklist', '检查清单')
        .replace('**Profile**:', '**配置：**'),
      'other columns, in another order': CLEAN.replace(
        /^\|(.*)\|(.*)\|(.*)\|(.*)\|$/gm,
        '|$2|---|$4|$3|$1|',
      ),
      'no outer bars': CLEAN.replace(/^\| ?| ?\|$/gm, ''),
      'markup in cells': CLEAN.replace('| 0 | 01-DB |', '| **Wave 0** | [`01-DB`](#db) |'),
      'tasks below wave headings': CLEAN.replace(/^### /gm, '### Wave-0: x\n#### Task: '),
      'decorated headings': CLEAN.replace(/^### (\S+) -/gm, '### ✅ **$1**:'),
      'other bullets': CLEAN.replace('- [x]', '* [X]').replace(/- \[ \]/g, '1. []'),
      'details between boxes': CLEAN.replace('- [-]', '  - a detail\n- [x](a link)\n\n- [-]'),
      'rules between tasks': CLEAN.replace(/^###/gm, '---\n\n###'),
      'other tables': `${CLEAN}\n## Load\n\n| Wave | 任务数 |\n|-|-|\n| 1 | 4 |\n\n| Wave | ID |\n|-|-|\n| 0 | 01-DB |`,
      'a table for each wave': CLEAN.replace('| 1 | 03', `\n${header}\n|-|-|-|-|\n| 1 | 03`),
    }),
  )('%s', (_, text) => {
    expect(essence(text)).toEqual(essence(CLEAN))
  })
})

test('takes the name and profile from the table where the section has none', () => {
  const { tasks } = parse(
    '| Wave | Task-ID | Profile | 说明 |\n|-|-|-|-|\n| 0 | 01-A | heavy | a \\| b |\n| 0 | 02-B | common | |\n' +
      '### Task: 01-A\n- [ ] One\n### Task: 02-B\n- [ ] Two',
  )
  expect(tasks.map(({ name, profile, checklist }) => [name, profile, checklist.length])).toEqual([
    ['a | b', 'heavy', 1],
    ['02-B', null, 1],
  ])
})

test("the table decides, and a section's lines stand in only for a missing column", () => {
  const lines = '**Status**: done\n**Dependencies**: 01-A\n**Wave**: 7\n'
  expect(
    parse(
      planOf([
        [0, '01-A'],
        [1, '02-B'],
      ]) + lines,
    ).tasks[1],
  ).toMatchObject({
    status: 'pending',
    dependencies: [],
    wave: 1,
  })
  const bare = `| Wave | ID |\n|-|-|\n| 0 | 01-A |\n| 1 | 02-B |\n### 02-B\n${lines}`
  expect(parse(bare).tasks[1]).toMatchObject({
    status: 'completed',
    dependencies: ['01-A'],
    wave: 1,
  })
})

test('does not take a numbered chapter for the task of that number', () => {
  const text = `## 1. Overview\n\n${planOf([[0, '1']])}`
  expect(parse(text).tasks[0]).toMatchObject({ name: 'Work', checklist: [{ text: 'Do it' }] })
})

describe('dependencies', () => {
  const rows = [
    [0, '05-A'],
    [0, '07-API-GET'],
    [1, '07-API-PUT'],
    [1, '08-D'],
    [2, '10-E'],
  ]
  const api = ['07-API-GET', '07-API-PUT']
  const withLast = (cell) => planOf([...rows, [2, '09-LAST', cell]])

  test.each([
    ['', []],
    ['None', []],
    ['无 (独立)', []],
    ['5', ['05-A']],
    ['05、08 and `10-E`', ['05-A', '08-D', '10-E']],
    ['05-07', ['05-A', ...api]],
    ['05 – 07 (the base)', ['05-A', ...api]],
    ['05-A..07-API-PUT', ['05-A', ...api]],
    ['08～10', ['08-D', '10-E']],
    ['07-API-*', api],
    ['all', ['05-A', ...api, '08-D']],
    ['05, 05-A', ['05-A']],
  ])('%j', (cell, expected) => {
    expect(parse(withLast(cell)).tasks.at(-1).dependencies).toEqual(expected)
  })

  test.each(['77-NOPE', '06', '05-11', '08-05', '06-*', '05-AA'])('refuses %s', (cell) => {
    expect(refused(withLast(cell))).toMatchObject([
      { line: 8, message: expect.stringContaining(cell) },
    ])
  })

  test('one in a later wave is a warning, and delays all that builds on it', () => {
    const { tasks, warnings } = parse(
      planOf([
        [1, 'C', 'B'],
        [1, 'B', 'A'],
        [3, 'A'],
        [1, 'D'],
      ]),
    )
    expect(tasks.map(({ effectiveWave }) => effectiveWave)).toEqual([3, 3, 3, 1])
    expect(warnings).toMatchObject([
      { line: 4, message: expect.stringMatching(/B .* A in wave 3/) },
    ])
  })

  test('a cycle is named, without the tasks that only lead to it', () => {
    const problems = refused(
      planOf([
        [0, 'X', 'A'],
        [0, 'A', 'B'],
        [0, 'B', 'A'],
        [0, 'S', 'S'],
      ]),
    )
    expect(problems.map(({ message }) => message)).toEqual([
      'The dependencies form a cycle: A → B → A.',
      'The dependencies form a cycle: S → S.',
    ])
  })
})

describe('items', () => {
  test('know the heading or label above them', () => {
    const { checklist } = taskWith(
      '**Docs**:\n- a.md\n**Checklist**:\n- [ ] a\n**Tests:**\n- [ ] b\n' +
        '#### Code quality\n**Checklist**:\n- [ ] c\n- **Note**: x\n- [ ] d\n- **文档**\n  - [ ] e',
    )
    const headings = [null, 'Tests', 'Code quality', 'Code quality', '文档']
    expect(checklist.map(({ heading }) => heading)).toEqual(headings)
  })

  test.each([
    ['Builds (verify: `make -C a (b)`) twice', 'make -C a (b)'],
    ['Builds （Verify： ``echo `id` ``）', 'echo `id`'],
    ['Builds (verify: test $(id -u) = 1)', 'test $(id -u) = 1'],
    ['Builds, verify: `make`.', 'make'],
    ['构建（验证：`make`）', 'make'],
    ['构建（验证：手动）', null],
    ['Verify: `save()` returns true', null],
    ['Then verify: `save()` returns true', null],
  ])('the command of %j is %j', (text, verify) => {
    expect(taskWith(`- [ ] ${text}`).checklist).toMatchObject([{ text, verify }])
  })

  test('appear in the description in one spelling, without the log or comments', () => {
    const task = taskWith(
      'Goal\r\n\r\n---\r\n  * [X]  Keep `<!-- this -->` \r\n<!-- a\r\n- [ ] b -->\r\n```\r\n* [ ] raw\r\n```\r\n' +
        '**执行日志**:\r\n- **SubAgent ID**: x\r\n**Notes**:\r\n+ [~] Later\r\n---\r\nFooter',
    )
    expect(task.description).toBe(
      'Goal\n\n---\n  - [x] Keep `<!-- this -->`\n\n\n```\n* [ ] raw\n```\n**Notes**:\n- [-] Later',
    )
    expect(readBoxes(task.description)).toEqual(
      task.checklist.map(({ text, checked, skipped }) => ({ text, checked, skipped })),
    )
  })
})

describe('nothing is dropped in silence', () => {
  test.each([
    ['an item after a rule', planWithSection('- [ ] a\n---\n- [ ] b'), 8, /outside every task/],
    ['an item in a later chapter', planWithSection('## End\n- [ ] b'), 7, /outside every task/],
    ['an item in the log', planWithSection('**Execution log**:\n- [x] b'), 7, /execution log/],
    ['a quoted item', planWithSection('> - [ ] b'), 6, /quotation/],
    ['an empty item', planWithSection('- [ ] '), 6, /no text/],
    ['a row without a section', '| Wave | ID |\n|-|-|\n| 0 | A |', 3, /A has no section/],
    [
      'a row without an id',
      planWithSection('').replace('|\n\n', '|\n| Total | |\n'),
      4,
      /no task id/,
    ],
    ['a bar between dependencies', planOf([[0, 'A', '- | B']]), 3, /more cells/],
    ['an unknown status', planOf([[0, 'A', '-', 'blocked']]), 3, /"blocked", is unknown/],
    ['two statuses in one', planOf([[0, 'A', '-', '🟩 空闲']]), 3, /decides: completed/],
  ])('%s is a warning', (_, text, line, message) => {
    expect(parse(text).warnings).toMatchObject([{ line, message: expect.stringMatching(message) }])
  })

  test.each([
    ['an empty file', '', 1, /no table/],
    ['an empty table', planOf([]), 1, /no tasks/],
    ['no Wave column', '\n| ID | Status |\n|-|-|\n| A | done |', 2, /no Wave column/],
    ['a bad wave', planOf([['1.5', 'A']]), 3, /"1.5"/],
    ['a missing wave', planOf([['', 'A']]), 3, /no wave/],
    ['a section without a row', planWithSection('### 02-B - More\n- [ ] b'), 6, /"02-B" .* no row/],
    ['a second section', planWithSection('### 01-A - Again'), 6, /already has a section/],
    ['an open fence', planWithSection('```\n- [ ] b'), 6, /fence is never closed/],
    ['an open comment', planWithSection('<!-- x\n- [ ] b'), 6, /comment is never closed/],
  ])('%s is a problem', (_, text, line, message) => {
    expect(refused(text)).toEqual([
      {
        code: 'bad_input',
        file: 'tasks.md',
        line,
        message: expect.stringMatching(message),
        remedy: expect.any(String),
      },
    ])
  })
})

describe('ids', () => {
  test.each([
    '../../x',
    'a\\b',
    'a b',
    '-rf',
    '.git',
    'a..b',
    'a.lock',
    'a.',
    'NUL',
    'a~1',
    '$(id)',
  ])('refuses %s', (id) => {
    expect(refused(planOf([[0, id]]))[0]).toMatchObject({
      line: 3,
      message: expect.stringContaining(id),
    })
  })

  test.each(['T01', '02-B-C', '1.2', '01-初始化', 'constructor', 'Task-1'])('accepts %s', (id) => {
    expect(parse(planOf([[0, id]]))).toMatchObject({ tasks: [{ id, name: 'Work' }], warnings: [] })
  })

  test('refuses a repeated id, also in another case', () => {
    expect(
      refused(
        planOf([
          [0, '01-A'],
          [1, '01-a'],
        ]),
      )[0],
    ).toMatchObject({
      line: 4,
      message: expect.stringContaining('line 3 as "01-A"'),
    })
  })
})

test('reports all problems together, up to a cap', () => {
  const rows = Array.from({ length: 50 }, (_, index) => ['x', `T${index}`])
  const problems = refused(planOf([[0, 'A', 'nope'], ...rows]))
  expect(problems).toHaveLength(21)
  expect(problems[0].message).toContain('nope')
  expect(problems[20].message).toContain('31 more problems')
})

describe('limits', () => {
  const many = (count, row) => planOf(Array.from({ length: count }, (_, index) => row(index)))

  test('reads one chain of 5,000 tasks', () => {
    const text = many(5000, (n) => (n === 4999 ? [7, 'T4999'] : [0, `T${n}`, `T${n + 1}`]))
    const { tasks } = parse(text)
    expect(tasks).toHaveLength(5000)
    expect(tasks[0].effectiveWave).toBe(7)
  })

  test.each([
    ['5,000 tasks', () => many(5001, (n) => [0, `T${n}`])],
    ['500,000 dependencies', () => many(1100, (n) => [n, `T${n}`, 'ALL'])],
    ['500,000 lines', () => '\n'.repeat(600_000)],
    ['5 MB', () => 'x'.repeat(6_000_000)],
  ])('refuses more than %s', (limit, text) => {
    expect(refused(text())[0].message).toContain(`limit of ${limit}`)
  })
})

test.each([
  ['done last week', 'completed'],
  ['完成 当前工作已经收尾', 'completed'],
  ['done - ❌ the flaky test was dropped', 'completed'],
  ['in progress since Monday, ✅ for the parser', 'in_progress'],
  ['complete rewrite needed', 'pending'],
])('the status %j is %s, whatever follows its first words', (cell, status) => {
  expect(parse(planOf([[0, 'A', '-', cell]])).tasks[0].status).toBe(status)
})
