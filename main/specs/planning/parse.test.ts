import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { english } from '../../system/testing/english'
import { parsePlanning } from './parse'

const states = (text) => parsePlanning(text).phases.map(({ state }) => state)

describe('a phase', () => {
  test.each([
    ['- **Status:** complete', 'complete'],
    ['**Status**: `Completed` (in March)', 'complete'],
    ['Status: ✅ COMPLETE, with review pending', 'complete'],
    ['**状态：** 已完成', 'complete'],
    ['- **Estado:** complete', 'complete'],
    ['**Status:** Fertig', 'complete'],
    ['Status: ✅', 'complete'],
    ['**Status:** In Progress', 'in_progress'],
    ['**狀態**: 進行中', 'in_progress'],
    ['Status: ✅ PARTIAL COMPLETE', 'in_progress'],
    ['Status: 80% done', 'in_progress'],
    ['状态：部分完成', 'in_progress'],
    ['Status: 🔄 pending', 'pending'],
    ['Status: ⬜ Not started', 'pending'],
    ['Status: not complete', 'pending'],
    ['状态：未完成', 'pending'],
    ['Status: Deferred until phase 1 is done', 'pending'],
    ['- [ ] a\n- **Status:** complete', 'complete'],
    ['- [x] a\n- **Status:** in_progress', 'in_progress'],
    ['- [x] a\n#### More\n- [X] b', 'complete'],
    ['- [x] a\n  - [ ] b', 'in_progress'],
    ['Status: looking into it\n- [ ] a', 'pending'],
    ['<!--\nStatus: complete\n-->\n```\n- [x] a\n```', 'unknown'],
  ])('with %j is %s', (body, state) => {
    expect(states(`## Phases\n### Phase 1: Build\n${body}\n`)).toEqual([state])
  })

  test.each([
    ['### Phase 1: Build [COMPLETE]', 'complete'],
    ['## Phase 1: Build ✅', 'complete'],
    ['## ✅ Phase 1 - Build', 'complete'],
    ['## Phase 1: Build - done', 'complete'],
    ['### 第一阶段：调研（已完成）', 'complete'],
    ['**Phase 1: Build** (complete)', 'complete'],
    ['### 阶段 1：调研（进行中）', 'in_progress'],
    ['### Phase 1: Build ⏸️ pending', 'pending'],
    ['### Phase 1: Complete the import', 'unknown'],
    ['### Phase 1 - Complete the import', 'unknown'],
    ['### Phase 1: Orders (mark them done)', 'unknown'],
  ])('headed %j is %s', (heading, state) => {
    expect(states(`# Plan\n${heading}\n`)).toEqual([state])
  })
})

test.each([
  ['numbered boxes', '- [x] Phase 1: a\n  - [ ] detail\n- [ ] 阶段2：b'],
  ['unnumbered boxes', '## Phases\n- [x] a\n  - [ ] detail\n- [ ] b\n## Questions\n- [ ] c'],
  ['words in brackets', '## Phases\n1. [complete] a\n2. [pending] b'],
  ['a table', '| Phase | Title | Status |\n|--|--|--|\n| 1 | a | ✅ Done |\n| 2 | b | ⏳ |'],
  ['a table of names', '| Stage | Status |\n|--|--|\n| Design | done |\n| Build | todo |'],
  ['unnumbered headings', '## Phases\n### Design\nStatus: done\n### Build\n- [ ] a'],
  ['steps', '## Step 1: a\n- [x] a\n## Step 2: b\n- [ ] b'],
  [
    'a table and headings',
    '| Phase | Status |\n|--|--|\n| Phase 1 | done |\n| Phase 2 | pending |\n\n## 阶段一：a\n## 阶段二：b',
  ],
  [
    'sub-phases',
    '## Phase 1: a\n### Phase 1.1\n- [x] a\n### Phase 1.2\n- [x] b\n## Phase 2: b\n- [ ] c',
  ],
  [
    'remarks about phases',
    '# Phase 7 plan\n## Phase 1: a [done]\n## Phase 2: b [pending]\n## Notes\n- Phase 3 may follow\n## Phase 1 findings\nText',
  ],
  [
    'two plans in one file',
    '## Login\n### Phase 1: Form\nStatus: done\n## Search\n### Phase 1: Index\nStatus: pending',
  ],
  [
    'a pointer to the current phase',
    '## Current Phase\n**Phase 2: Under way** (pending)\n## Phases\n### Phase 1: a [done]\n### Phase 2: b\n- [ ] b',
  ],
  ['bullets with no space', '### 第一阶段：a\n-[ ] a\n-**状态：**完成\n### 第 2 阶段：b\n-[ ] b'],
  ['CRLF', '### Phase 1: a\r\n**Status:** complete\r\n### Phase 2: b\r\n**Status:** pending\r\n'],
])('counts each phase once in %s', (_form, text) => {
  expect(states(text)).toEqual(['complete', 'pending'])
})

test.each([
  ['## Goal\n<!-- One sentence -->\nShip **tags**\non time.\n\nMore.', 'Ship tags on time.'],
  ['# Plan\n**Goal:** Ship tags', 'Ship tags'],
  ['## 🎯 项目目标\n交付：\n\n- 标签', '交付： 标签'],
  ['## Goal\n[One sentence]', null],
  ['## Phase 1: a\n**Goal:** Only this part', null],
])('the goal of %j is %j', (text, goal) => {
  expect(parsePlanning(text).goal).toBe(goal)
})

test('an error is unresolved when its resolution is empty or says so', () => {
  const rows = [
    '| A | 1 | Pinned the version |',
    '| B | 2 | |',
    '| C | 1 | TBD |',
    '| - | - | - |',
    '| （待记录） | | |',
    '| D | 1 | Open the port first |',
  ]
  const bullets = [
    '- None yet.',
    '- [ ] E',
    '- [x] F',
    '- G → used a lock',
    '- H\n  - still fails',
    '- I happened',
  ]
  const text = `## Errors Encountered\n| Error | Attempt | Resolution |\n|--|--|--|\n${[...rows, '', ...bullets].join('\n')}`
  const { unresolvedErrors, notes } = parsePlanning(text)
  expect(unresolvedErrors).toEqual(['B', 'C', 'E', 'H'])
  expect(english(notes.at(-1))).toContain('"I happened"')
})

test('says what it cannot tell', () => {
  expect(english(parsePlanning('Just prose.'))).toMatchObject({
    phases: [],
    notes: [expect.stringContaining('No phases')],
  })
  expect(english(parsePlanning('## Phase 1: a').notes)).toEqual([
    expect.stringContaining('cannot be told'),
  ])
  expect(english(parsePlanning('## Phase 1: a [complete]\nStatus: pending').notes)).toEqual([
    expect.stringContaining('several states'),
  ])
  expect(english(parsePlanning('```\n## Phase 1: a').notes[0])).toContain('never closed')
})

test('any jumble of its own parts is read, and its current phase is never a complete one', () => {
  const parts = [
    '## Phases',
    '### Phase 1: a',
    '# 阶段二',
    '- [x] Phase 2',
    '- [ ] b',
    'Status: done',
    '| Phase | Status |',
    '|-|-|',
    '| 1 |',
    '## Errors',
    '```',
    '<!--',
    '',
  ]
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.constantFrom(...parts), fc.string()), { maxLength: 30 }),
      (lines) => {
        const { phases, currentPhase } = parsePlanning(lines.join('\n'))
        expect(currentPhase === null).toBe(phases.every(({ state }) => state === 'complete'))
      },
    ),
    { seed: 1, numRuns: 300 },
  )
})

describe('words after a stated status', () => {
  const TICKED = '## Phases\n- [x] Phase 1: Plan\n- [x] Phase 2: Build\n\n## Status\n'

  test.each([
    '**Phase 2 Completed** - 当前工作已经收尾',
    '**Phase 2 Complete** — next is the release',
    '**Phase 2 is done** (pending review)',
    '**Phase 2 completed on Monday** - waiting for feedback',
    '**Phase 2: Done** - not much is left',
    '**Phase 2: Build completed** - waiting for feedback',
    '**Phase 2: Build COMPLETE** - not deployed',
    '**Phase 2** ✅ ready for review',
    '**Phase 2** ✅ - waiting for feedback',
    '**阶段二已完成** —— 待用户验收',
    '**Phase 2** - 当前工作已经收尾',
  ])('leave a ticked phase complete: %s', (line) => {
    expect(parsePlanning(TICKED + line)).toMatchObject({
      phases: [
        { state: 'complete' },
        { name: expect.stringContaining('Build'), state: 'complete' },
      ],
      currentPhase: null,
    })
  })

  test.each([
    ['### Phase 1 in progress - completed the parser', 'in_progress'],
    ['### Phase 1 not started (done after the release)', 'pending'],
    ['### Phase 1: Build\nStatus: ✅ tests pass and nothing is pending', 'complete'],
    ['### Phase 1: Build\nStatus: ✅ (next: deploy, which is blocked)', 'complete'],
    ['### Phase 1: Build\nStatus: 🔄 - the parser is done', 'in_progress'],
    ['### Phase 1: Build\nStatus: ✅ (partial)', 'in_progress'],
    ['### Phase 1: Build\nStatus: 100% complete', 'complete'],
    ['### Phase 1: Build\n状态：当前已完成', 'complete'],
    ['## Phases\n- Phase 1: complete, review: pending', 'complete'],
    ['### Phase 1 — Open-source release\n- [x] Tag it', 'complete'],
    ['### Phase 1: Complete the import - blocked', 'pending'],
    ['### Phase 1: Mark orders done - in progress', 'in_progress'],
  ])('do not overrule it: %j', (text, state) => {
    expect(states(text)).toEqual([state])
  })

  test('do not reopen an error', () => {
    const table =
      '## Errors\n| Error | Resolution |\n|-|-|\n| Crash | Fixed - unresolved for a day |'
    expect(parsePlanning(table).unresolvedErrors).toEqual([])
  })
})
