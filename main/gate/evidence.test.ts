import { expect, test } from 'vitest'
import { evidenceFor, latestRuns } from './evidence'

const run = (id, command, commit = 'new') => ({ id, command, commit })
const round = { commit: 'new', checks: [run('1', 'npm test'), run('2', 'npm test')] }
const approval = { commit: 'new', verdict: 'approved' }
const ticked = { checked: true, verify: null }

test("an item's own command is its evidence, and the last run counts", () => {
  const item = { checked: false, verify: 'npm test' }
  expect(evidenceFor(item, round, [approval])).toEqual({ kind: 'ran', run: round.checks[1] })
  expect(evidenceFor(item, undefined, [approval])).toEqual({ kind: 'none' })
})

test('only an approval of this commit makes a ticked item reviewed', () => {
  const kindWith = (...reviews) => evidenceFor(ticked, round, reviews).kind
  expect(kindWith(approval)).toBe('reviewed')
  expect(kindWith()).toBe('self-reported')
  expect(kindWith({ ...approval, commit: 'old' })).toBe('self-reported')
  expect(kindWith(approval, { ...approval, verdict: 'none' })).toBe('self-reported')
  expect(evidenceFor({ ...ticked, checked: false }, round, [approval]).kind).toBe('none')
})

test('a rerun replaces the run on its own commit only', () => {
  const runs = [run('1', 'a'), run('2', 'a', 'merged'), run('3', 'b'), run('4', 'a')]
  expect(latestRuns(runs).map(({ id }) => id)).toEqual(['4', '2', '3'])
})
