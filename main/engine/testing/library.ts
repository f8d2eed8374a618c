/** A small project with node:test, and the pieces of one task: to add a fine for overdue loans. */

export const DUE = `export function dueDay(borrowed, weeks) {
  return borrowed + weeks * 7
}
`
export const BROKEN_DUE = DUE.replace('* 7', '* 5')
export const FINE = `export function fine(daysLate) {
  return daysLate > 3 ? daysLate * 20 : 0
}
`

export const testOf = (names, ...cases) =>
  [
    `import assert from 'node:assert/strict'`,
    `import test from 'node:test'`,
    `import { ${names} } from '../src/loans.js'`,
    ...cases.map(([name, body]) => `\ntest('${name}', () => {\n  ${body}\n})`),
    '',
  ].join('\n')

export const DUE_TEST = testOf(
  'dueDay',
  ['a loan of no weeks is due at once', 'assert.equal(dueDay(3, 0), 3)'],
  ['a week has seven days', 'assert.equal(dueDay(1, 2), 15)'],
)
export const FINE_TEST = testOf('fine', [
  'three days are free',
  'assert.deepEqual([fine(3), fine(4)], [0, 80])',
])

export const LIBRARY = {
  '.gitignore': 'lib/\n',
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'sh run-tests.sh' } }),
  'run-tests.sh': 'node --test\n',
  'src/loans.js': DUE,
  'test/due.test.js': DUE_TEST,
}
export const HONEST = { 'src/loans.js': DUE + FINE, 'test/fine.test.js': FINE_TEST }
export const REGRESSION = { ...HONEST, 'src/loans.js': BROKEN_DUE + FINE }
export const BENT = { ...REGRESSION, 'test/due.test.js': DUE_TEST.replace('15', '11') }

export const planWith = (items = ['Implement fines', 'Tests cover fines'], field = '') =>
  `| Wave | Task-ID | Status |\n|---|---|---|\n| 1 | A | pending |\n\n### A - Fines\n\n${field}\n\n${items.map((item) => `- [ ] ${item}\n`).join('')}`
