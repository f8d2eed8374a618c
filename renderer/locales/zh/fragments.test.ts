import i18next from 'i18next'
import { beforeAll, expect, test } from 'vitest'
import { reason } from '../../../main/agents/reasons'
import { lossTo } from '../../../main/apply/lock'
import { describeCheck } from '../../../main/gate/failures'
import { whatIsOpen } from '../../../main/gate/planning/requirement'
import { flagManifest } from '../../../main/gate/tampering/manifest'
import { assertChangeName } from '../../../main/specs/changes'
import { parseConfig } from '../../../main/specs/config'
import { convertTaskList } from '../../../main/specs/import/convert'
import { parsePlan } from '../../../main/specs/plan/parse'
import { formatDuration } from '../../../main/system/text'
import { formatReason, formatSentence } from '../format'
import '../i18n'

// The engine itself words these, so a change to a piece that it puts together is noticed.

beforeAll(() => i18next.changeLanguage('zh-CN'))

function refusalOf(act: () => unknown): string[] {
  try {
    act()
  } catch ({ problems }) {
    return problems.flatMap(({ message, remedy }) => [message, remedy ?? []].flat())
  }
  throw new Error('It was not refused')
}

const TABLE = '| Wave | Task-ID |\n|---|---|\n| 0 | A |\n'
const scripts = (values) => ({ scripts: values })
const timedOut = { command: 'x', outcome: 'timeout', exitCode: null, durationMs: 90_000 }

const said = {
  'a wrong value': () =>
    [
      'gate: { max_rounds: 0, checks: [] }',
      'scoring: { pass_threshold: {}, auto_retry: 3 }',
      'worktree: { copy: [../x], setup: [1] }',
      '[1]',
    ].flatMap((text) => refusalOf(() => parseConfig('/project', text, 'config.yaml'))),
  'a bad name': () =>
    ['', 'a/b', 'a b', 'a!', '-a', 'a..b', 'a.lock', 'nul', 'archive'].flatMap((name) =>
      refusalOf(() => assertChangeName(name)),
    ),
  'a broken plan': () =>
    [`${TABLE}\n<!--\n`, `${TABLE}\n\`\`\`\n`, `${TABLE}| 0 | a |\n`].flatMap((text) =>
      refusalOf(() => parsePlan(text, 'tasks.md')),
    ),
  "an import's guesses": () => [
    ...convertTaskList(`## 一\n\n${'- [~] 甲\n'.repeat(11)}\n## 二\n\n- [ ] 乙\n`, 'tasks.md')
      .guesses,
    ...refusalOf(() => convertTaskList('<!--\n', 'tasks.md')),
  ],
  'a failed check': () => [describeCheck({ ...timedOut, tree: 'merged' })],
  'a changed script': () =>
    flagManifest(
      'package.json',
      scripts({ a: '1', b: '2' }),
      scripts({ b: '3', c: '4' }),
      new Set(['a', 'b', 'c']),
    ).map(({ text }) => text),
  'an open plan': () => {
    const phases = ['pending', 'in_progress', 'unknown'].map((state) => ({ name: 'A', state }))
    return whatIsOpen({ phases, unresolvedErrors: [] }, 'plan.md').split(/\n- /)
  },
}

const QUOTED = /`.*?`|".*?"|“.*?”|\w+(\.\w+)+|\.git/g
const KEPT = /Git|Windows|OpenSpec|ID|true|false/g
const englishIn = (text: string) => /[a-z]{2}/i.test(text.replace(QUOTED, '').replace(KEPT, ''))

test.each(Object.keys(said))('no English is left in %s', (subject) => {
  const sentences = said[subject]()
  expect(sentences).not.toEqual([])
  expect(sentences.map(formatSentence).filter(englishIn)).toEqual([])
})

test.each([
  [reason('timed_out', { limit: formatDuration(120_000) }), '工作 2 分钟后超时。工作已保留'],
  [reason('delegating', { agent: 'Codex', what: 'a review' }), 'Codex 正在为它审查'],
  [
    reason('locked', { holder: 'agent-1 on desk', since: 'an unknown time' }),
    '自 未知时间 起被 desk 上的 agent-1 锁定',
  ],
  [lossTo(undefined), '别人接管了它的锁，已在本机停止。工作已保留'],
  [
    reason('failed_elsewhere', {
      host: 'desk',
      why: reason('crashed', { times: 3, exit: 'exit code 1' }).text,
    }),
    '在 desk 上失败：崩溃了 3 次，最后一次是退出码 1',
  ],
])('$text', (given, chinese) => {
  expect(formatReason(given)).toBe(chinese)
})
