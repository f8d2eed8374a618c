import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rank } from './ranking'

const OUTCOMES = { p: 'passed', f: 'failed', m: 'misfit' }

/** A row is one test, with a letter for each candidate. `.` marks its author. */
function recommend(rows, lines = [30, 20, 10]) {
  const entries = [...rows[0]].map((_, index) => ({
    candidate: index + 1,
    commit: '',
    lines: lines[index],
  }))
  const tests = rows.map((row) => ({
    author: row.indexOf('.') + 1,
    results: [...row].flatMap((letter, index) =>
      letter === '.' ? [] : { candidate: index + 1, outcome: OUTCOMES[letter] },
    ),
  }))
  return rank(entries, tests).recommended
}

test.each([
  ['the one that is alone', ['.'], 1],
  ['the smaller diff among equals', ['.pp', 'p.p', 'pp.'], 3],
  ['one of two that agree against a third', ['.pf', 'p.f', 'ff.'], 2],
  ['one that passes the other’s tests, though its own are more', ['.p', '.p', '.p', '.f', 'p.'], 1],
  ['one that has passed a test before one that fits none', ['.pm', 'p.m', 'mm.'], 2],
  ['the smaller diff where no test fits', ['.m', 'm.'], 2],
  ['nobody where two fail each other', ['.f', 'f.'], null],
  [
    'nobody where they differ on one point, and agree on many',
    ['.p', '.p', '.f', 'p.', 'f.'],
    null,
  ],
  ['nobody where all three differ', ['.ff', 'f.f', 'ff.'], null],
  ['one that a third bears out against its rival', ['.fp', 'f.f', 'pf.'], 3],
])('it recommends %s', (_, rows, expected) => expect(recommend(rows)).toBe(expected))

test('a test that fits nobody changes nothing, and neither does the order of the tests', () => {
  const row = fc
    .tuple(
      fc.integer({ min: 0, max: 2 }),
      fc.array(fc.constantFrom('p', 'f', 'm'), { minLength: 3, maxLength: 3 }),
    )
    .map(([author, letters]) => letters.with(author, '.').join(''))
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 8 }), (rows) => {
    expect(recommend([...rows.toReversed(), '.mm', 'mm.'])).toBe(recommend(rows))
  })
  fc.assert(property, { seed: 18, numRuns: 300 })
})
