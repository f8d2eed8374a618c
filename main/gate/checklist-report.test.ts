import { expect, test } from 'vitest'
import { msg } from '#contract/message'
import type { Language } from '#contract/workflow'
import { DEFAULT_CONFIG } from '../specs/config'
import { readBoxes } from '../specs/plan/markdown/boxes'
import { describeExit } from '../terminal/pty-process'
import { renderChecklistReport } from './checklist-report'
import { dimensionOf } from './dimensions'
import { scoreChange, scoreTask } from './score'

const { scoring } = DEFAULT_CONFIG

function taskOf(id, boxes, extra = {}, evidence = { kind: 'self-reported' }) {
  const items = readBoxes(boxes).map((box) => ({ ...box, heading: null, verify: null }))
  const score = scoreTask(items, scoring)
  const checklist = items.map((item) => ({
    ...item,
    dimension: dimensionOf(item, scoring),
    evidence,
  }))
  return {
    id,
    name: 'Work',
    status: 'completed',
    checklist,
    score,
    override: null,
    checks: [],
    flags: [],
    verdict: {
      outcome: 'proved',
      text: msg('verdict.proved', { claims: [msg('proof.claim.checks')] }),
      outdatedBy: null,
      proofs: [],
    },
    passed: score.passed,
    failures: [],
    ...extra,
  }
}

const render = (...tasks) => renderWith({}, ...tasks)

function renderWith({ language = 'en', template = undefined }, ...tasks) {
  return renderChecklistReport({
    language: language as Language,
    template,
    change: 'shelves',
    branch: 'wavedeck/change/shelves',
    date: new Date(2030, 0, 2),
    threshold: 80,
    score: scoreChange(tasks.map(({ score }) => score)).score,
    passed: tasks.every(({ passed }) => passed),
    tasks,
    failures: [],
  })
}

test('a failing change says what is missing, most valuable first, and what to do next', () => {
  const boxes = '- [x] Save\n- [ ] Load\n- [ ] Write tests\n- [-] Docs'
  const report = render(
    taskOf('01-A', '- [x] Save'),
    taskOf('02-B', boxes, { failures: ['lint failed'] }),
  )
  expect(report).toContain('- **Tasks that passed**: 1 of 2')
  expect(report).toContain('- **Date**: 2030-01-02')
  expect(report).toContain('| 02-B | completed | 27.27% | 50% | - | 0% | - | FAIL |')
  expect(report).toContain('#### Functionality (1 of 2, 50%)\n\n- [x] Save\n- [ ] Load')
  expect(report).toContain('#### Documentation (all skipped)')
  expect(report).toContain(
    '1. Resolve: lint failed\n2. Finish: Write tests (Test coverage)\n3. Finish: Load (Functionality)\n',
  )
  expect(report).toContain('Run `wavedeck apply shelves`')
})

test('a passing change shows its evidence, overrides and branch', () => {
  const override = { of: 'gate', by: 'test', at: '2030-01-02', why: 'Good enough' }
  const report = render(
    taskOf('01-A', '- [x] Save'),
    taskOf('02-B', '', { verdict: null }),
    taskOf('03-C', '- [ ] Load', {
      passed: true,
      override,
      verdict: { outcome: 'accepted', text: '', outdatedBy: null, proofs: [] },
    }),
  )
  expect(report).not.toContain('did not pass')
  expect(report).toContain('Review the branch `wavedeck/change/shelves`')
  expect(report).toContain('| Save | Functionality | done | self-reported |')
  expect(report).toContain('| 02-B | completed | - | - | - | - | - | PASS, UNCHECKED |')
  expect(report).toContain('### 01-A: Work\n\nProved: the checks pass.')
  expect(report).toContain('| 03-C | completed | 0% | 0% | - | - | - | ACCEPTED |')
  expect(report).toContain('Accepted by test at 2030-01-02: Good enough')
})

test("the user's text stays text", () => {
  const run = { command: 'echo `id` |\nwc', outcome: 'passed', exitCode: 0, commit: 'abcdef0123' }
  const task = taskOf('01-A', '- [x] a | <img> [b](c)', { name: 'x\n# y' }, { kind: 'ran', run })
  const report = render(task)
  expect(report).toContain('### 01-A: x \\# y\n')
  expect(report).toContain(
    '| a \\| \\<img\\> \\[b\\](c) | Functionality | done | ran `` echo `id` \\| wc ``: exit 0, on commit abcdef0 |',
  )
})

test('a Chinese report has no English but commands and names', () => {
  const run = { name: '测试', command: 'make', outcome: 'failed', exitCode: 2, commit: '1234567' }
  const task = taskOf('01', '- [x] 保存\n- [ ] 编写测试', {
    name: '存储',
    checks: [run],
    failures: [msg('reason.crashed', { times: 3, exit: describeExit({ code: 7, signal: null }) })],
    flags: [{ text: msg('flag.checkInput.deleted', { file: '测试' }) }],
  })
  const report = renderWith({ language: 'zh' }, task)
  expect(report).toContain('# 验收结果：shelves\n\n- **结果**：未通过\n- **通过的任务**：0/1')
  expect(report).toContain('| 01 | 已完成 | 54.55% | 100% | - | 0% | - | 未通过 |')
  expect(report).toContain('崩溃了 3 次，最后一次是退出码 7\n2. 完成：编写测试（测试覆盖）')
  expect(report).toContain('删除了 测试')
  expect(report).toContain('- 检查 测试 已运行 `make`：退出码 2，提交 1234567')
  expect(report.replace(/`.*?`|shelves|\[x\]/g, '')).not.toMatch(/[a-z]/i)
})

test("the project's template lays it out, unless it has no place for the overview", () => {
  const task = taskOf('01-A', '- [x] Save {{summary}}')
  const report = renderWith({ template: '# $NAME, {date}\n\n{{overview}}\n\n{{evidence}}' }, task)
  expect(report).toMatch(/^# shelves, 2030-01-02\n\n\| Task \|/)
  expect(report).toContain('| Save {{summary}} |')
  expect(report).not.toContain('Next step')
  expect(renderWith({ template: '# Checklist: $NAME\n- [ ] CHK001\n' }, task)).toBe(render(task))
})
