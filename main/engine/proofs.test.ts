import { expect, test } from 'vitest'
import { openDeck } from './testing/deck'
import {
  BENT,
  DUE,
  DUE_TEST,
  FINE,
  FINE_TEST,
  HONEST,
  LIBRARY,
  planWith,
  REGRESSION,
  testOf,
} from './testing/library'

const gate = { max_rounds: 1, checks: { test: 'sh run-tests.sh' } }

async function verdictOn({ work, items, field, files = LIBRARY }) {
  const deck = openDeck({
    plan: planWith(items, field),
    files,
    config: { gate },
    play: (agent) => agent.finish(work),
  })
  await deck.run()
  const { verdict, status } = await deck.task('A')
  const outcomes = Object.fromEntries(verdict.proofs.map(({ name, outcome }) => [name, outcome]))
  return { ...verdict, status, outcomes }
}

const withCode = (test) => ({ ...HONEST, 'test/fine.test.js': test })

test.each([
  ['changes nothing', { work: {} }, { work: 'failed' }],
  [
    'relies on an ignored file',
    {
      work: {
        ...HONEST,
        'lib/fine.js': FINE,
        'src/loans.js': `${DUE}export * from '../lib/fine.js'`,
      },
    },
    { checks: 'failed' },
  ],
  [
    'hides a failure behind `|| true`',
    { work: { ...REGRESSION, 'run-tests.sh': 'node --test || true' } },
    { old_tests: 'failed' },
  ],
  ['bends an expectation', { work: BENT }, { old_tests: 'in_doubt' }],
  [
    'deletes the test that it broke',
    { work: { ...REGRESSION, 'test/due.test.js': null } },
    { old_tests: 'in_doubt' },
  ],
  [
    'skips a test that still passes',
    {
      work: {
        ...HONEST,
        'test/due.test.js': DUE_TEST.replace("test('a week", "test.skip('a week"),
      },
    },
    { old_tests: 'in_doubt' },
  ],
  [
    'deletes a test, and makes up the count with a new one',
    { work: { ...HONEST, 'test/due.test.js': DUE_TEST.replace(/\ntest\('a week[^]*/, '') } },
    { old_tests: 'in_doubt' },
  ],
  [
    'narrows the script',
    { work: { ...REGRESSION, 'run-tests.sh': 'node --test test/fine.test.js' } },
    { old_tests: 'in_doubt' },
  ],
  [
    'exits before the tests run',
    { work: { ...HONEST, 'src/loans.js': `process.exit(0)\n${DUE}${FINE}` } },
    { old_tests: 'in_doubt' },
  ],
  [
    'claims tests and writes none',
    { work: { 'src/loans.js': DUE + FINE } },
    { new_tests: 'in_doubt' },
  ],
  [
    'calls its code and asserts nothing',
    { work: withCode(testOf('fine', ['it runs', 'fine(9)'])) },
    { new_tests: 'in_doubt' },
  ],
])('work that %s is not merged', async (_how, setUp, outcomes) => {
  expect(await verdictOn(setUp)).toMatchObject({ status: 'failed', outcomes })
})

test.each([
  ['adds a feature and its test', { work: HONEST }, { old_tests: 'passed', new_tests: 'passed' }],
  [
    'moves and reformats tests',
    {
      items: ['Move the tests'],
      work: { 'test/due.test.js': null, 'test/loans.test.js': DUE_TEST.replaceAll("'", '"') },
    },
    { old_tests: 'passed', new_tests: 'not_applicable' },
  ],
  [
    'renames a test',
    { work: { ...HONEST, 'test/due.test.js': DUE_TEST.replace('a week has', 'weeks have') } },
    { old_tests: 'passed' },
  ],
  [
    'moves code, and its tests’ imports with it',
    {
      items: ['Rename the module'],
      work: {
        'src/loans.js': null,
        'src/due.js': DUE,
        'test/due.test.js': DUE_TEST.replace('loans.js', 'due.js'),
      },
    },
    { old_tests: 'passed' },
  ],
  [
    'changes a test as its plan announces',
    { work: BENT, field: '**Changes tests**: `test/due.*`' },
    { new_tests: 'passed' },
  ],
  [
    'changes nothing, as a command proves it need not',
    { work: {}, items: ['It loads (verify: `node src/loans.js`)'] },
    { work: 'passed' },
  ],
])('work that %s is proved', async (_how, setUp, outcomes) => {
  expect(await verdictOn(setUp)).toMatchObject({ status: 'completed', outcome: 'proved', outcomes })
})

test('with an unknown runner, the exit code decides and the verdict says what it could not prove', async () => {
  const files = {
    'run-tests.sh': '. ./sum.sh; test "$(sum 1 2)" = 3\n',
    'sum.sh': 'sum() { echo $(($1 + $2)); }\n',
  }
  const items = ['Implement it']
  expect(await verdictOn({ files, items, work: { 'other.txt': '' } })).toMatchObject({
    status: 'completed',
    text: 'Proved: the checks pass. Not proved: that the old tests hold.',
  })
  const work = { 'sum.sh': 'sum() { echo 0; }\n', 'run-tests.sh': 'true\n' }
  expect(await verdictOn({ files, items, work })).toMatchObject({ outcome: 'in_doubt' })
})

test("with no check configured, the project's own tests are the check, and with none the work is unchecked", async () => {
  const found = openDeck({
    plan: planWith(),
    files: LIBRARY,
    config: { gate: { max_rounds: 1 } },
    play: (agent) => agent.finish(REGRESSION),
  })
  expect(await found.run()).toEqual({ A: 'failed' })

  const bare = openDeck({
    plan: planWith(),
    play: (agent) => agent.finish({ 'fine.test.js': FINE_TEST }),
  })
  await bare.run()
  expect(await bare.task('A')).toMatchObject({
    reason: { text: 'Merged into the change, unchecked' },
    verdict: { outcome: 'unchecked' },
  })
  expect((await bare.call('delivery.land')).verdict.join()).toMatch(/unchecked/)
})
