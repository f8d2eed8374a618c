import { expect, test } from 'vitest'
import { openDeck } from './testing/deck'
import { DUE, FINE, planWith } from './testing/library'

const CODE = 'src/loans.js'
const FILES = {
  [CODE]: DUE,
  LICENSE: 'Free\nto all\n',
  'loans.py': 'if late:\n    warn()\nfine()\n',
  'ci.yaml': 'a:\n  b: 1\nc: 2\n',
}
const TODO = { [CODE]: `${DUE}// TODO: fine\n` }
const BLANK = { LICENSE: 'Free\n\nto all\n' }

function open(work, { items = ['Implement fines'], checks = { test: 'true' }, rounds = 1 } = {}) {
  return openDeck({
    plan: planWith(items),
    files: FILES,
    config: { gate: { checks, max_rounds: rounds } },
    play: (agent) => agent.finish(work),
  })
}

test.each([
  ['a blank line', BLANK, { items: ['Document fines in History.md'] }, /only blank lines/],
  ['a blank line, with no checks', BLANK, { checks: {} }, /only blank lines/],
  ['a comment, with no checks', TODO, { checks: {} }, /only comments/],
  ['a comment and a blank line', { ...TODO, ...BLANK }, {}, /only comments/],
  ['a new file of comments', { 'src/fine.py': '"""To do."""\n' }, {}, /only comments/],
  ['a comment beside code', { [CODE]: DUE.replace('7', '7 /* fine */') }, {}, /only comments/],
  [
    'a comment, where one item is about docs',
    TODO,
    { items: ['Implement fines', 'Update the docs'] },
    /only comments/,
  ],
])('%s is not merged', async (_what, work, options, why) => {
  const deck = open(work, options)
  expect(await deck.run()).toEqual({ A: 'failed' })
  expect((await deck.task('A')).reason.text).toMatch(why)
})

test.each([
  ['code with a comment', { [CODE]: `${DUE}// In cents\n${FINE}` }, ['Implement fines']],
  ['Python’s indentation', { 'loans.py': 'if late:\n    warn()\n    fine()\n' }, ['Fix fines']],
  ['YAML’s indentation', { 'ci.yaml': 'a:\n  b: 1\n  c: 2\n' }, ['Fix the job']],
  ['an empty file', { 'src/__init__.py': '' }, ['Make src a package']],
  ['a comment for a tool', { [CODE]: `// @ts-check\n${DUE}` }, ['Have tsc look at loans']],
  ['semicolons', { [CODE]: DUE.replace('7', '7;') }, ['End each statement']],
  ['a comment that was asked for', TODO, ['Add JSDoc to dueDay']],
  ['a blank line that was asked for', BLANK, ['Fix the formatting of LICENSE']],
  ['a comment, where every item is verified', TODO, ['Implement fines (verify: `true`)']],
])('%s counts as work', async (_what, work, items) => {
  expect(await open(work, { items }).run()).toEqual({ A: 'finished' })
})

test('comments go back once, then to a person, whose approval the verdict names', async () => {
  const deck = open(TODO, { rounds: 3 })
  await deck.call('run.start')
  await deck.reaches('A', 'sent_back')
  const agent = await deck.agent('A')
  expect(agent.heard.at(-1)).toContain('A comment implements nothing')
  agent.finish({})
  await deck.ended()
  const { reason, rounds, verdict } = await deck.task('A')
  expect([reason.code, rounds.length]).toEqual(['in_doubt', 2])

  const doubts = verdict.proofs.flatMap((proof) => proof.doubts.map(({ id }) => id))
  await deck.call('task.approve', { task: 'A', doubts, why: 'It exists already' })
  const merged = await deck.reaches('A', 'finished')
  expect(merged.verdict.text).toContain('Approved without proof: that work was done')
})
