import fc from 'fast-check'
import { expect, test } from 'vitest'
import { dimensionSchema, scoreSchema } from '#contract/score'
import { DEFAULT_CONFIG } from '../specs/config'
import { dimensionName } from './dimensions'
import { scoreChange, scoreTask } from './score'

const DIMENSIONS = dimensionSchema.options

/** One `[ticked, counted]` for each dimension, in the order functionality, quality, tests, docs. */
function itemsOf(tallies) {
  return tallies.flatMap(([ticked, counted], position) =>
    Array.from({ length: counted }, (_, index) => ({
      text: 'An item',
      checked: index < ticked,
      skipped: false,
      heading: dimensionName(DIMENSIONS[position]),
      verify: null,
    })),
  )
}

function scoringOf(threshold = 80, weights = [30, 25, 25, 20]) {
  const entries = DIMENSIONS.map((name, index) => [name, { weight: weights[index], keywords: [] }])
  return { threshold, autoRetry: false, dimensions: Object.fromEntries(entries) }
}

const score = (tallies, ...scoring) => scoreTask(itemsOf(tallies), scoringOf(...scoring))
const NONE = [0, 0]
const SKIPPED = { text: 'Later', checked: false, skipped: true, heading: null, verify: null }

test('weighs the dimensions that have items', () => {
  const result = scoreTask(
    itemsOf([
      [3, 4],
      [1, 3],
      [1, 3],
      [2, 2],
    ]),
    DEFAULT_CONFIG.scoring,
  )
  expect(scoreSchema.parse(result)).toMatchObject({ total: 59.17, threshold: 80, passed: false })
  expect(result.dimensions.code_quality).toEqual({
    weight: 25,
    ticked: 1,
    counted: 3,
    percent: 33.33,
  })
  expect(score([[1, 1], NONE, [0, 1]])).toMatchObject({
    total: 54.55,
    dimensions: { documentation: { counted: 0, percent: null } },
  })
})

test.each([[[30, 25, 25, 20]], [[0.3, 0.25, 0.25, 0.2]], [[3e-7, 1, 1, 2e-7]]])(
  'an exact 80 passes with the weights %j',
  (weights) => {
    expect(score([[8, 9], NONE, NONE, [2, 3]], 80, weights)).toMatchObject({
      total: 80,
      passed: true,
    })
  },
)

test('rounding never crosses the threshold', () => {
  expect(score([[2, 3]], 66.67)).toMatchObject({ total: 66.66, passed: false })
  expect(score([[1, 3]], 33.333)).toMatchObject({ total: 33.34, passed: true })
})

test('skipped items count on neither side, and nothing to score passes', () => {
  expect(scoreTask([...itemsOf([[1, 1]]), SKIPPED], scoringOf()).total).toBe(100)
  for (const result of [
    scoreTask([SKIPPED], scoringOf()),
    score([]),
    score([[0, 1]], 80, [0, 1, 1, 1]),
  ]) {
    expect(result).toMatchObject({ total: null, passed: true })
  }
})

test('a good mean does not hide a failing task', () => {
  const perfect = Array(4).fill(score([[1, 1]]))
  expect(scoreChange([...perfect, score([[0, 1]])])).toEqual({ score: 80, passed: false })
  expect(scoreChange([...perfect, score([])])).toEqual({ score: 100, passed: true })
  expect(scoreChange([score([])])).toEqual({ score: null, passed: true })
})

test('agrees with whole-number arithmetic, whatever the scale of the weights', () => {
  const four = (arbitrary) => fc.array(arbitrary, { minLength: 4, maxLength: 4 })
  const tally = fc.tuple(fc.nat(6), fc.nat(6)).map((pair) => pair.toSorted())
  const weight = fc.integer({ min: 1, max: 40 })
  const property = fc.property(
    four(tally),
    four(weight),
    fc.nat(100),
    (tallies, weights, threshold) => {
      // Every count up to 6 divides 60.
      let earned = 0
      let possible = 0
      for (const [index, [ticked, counted]] of tallies.entries()) {
        if (counted === 0) continue
        earned += 100 * weights[index] * ticked * (60 / counted)
        possible += weights[index] * 60
      }
      fc.pre(possible > 0)

      for (const bar of [threshold, Math.floor(earned / possible)]) {
        const { total, passed } = score(
          tallies,
          bar,
          weights.map((each) => each / 100),
        )
        expect(passed).toBe(earned >= bar * possible)
        expect(total >= bar).toBe(passed)
        expect(Math.abs(total - earned / possible)).toBeLessThanOrEqual(0.01)
      }
    },
  )
  fc.assert(property, { seed: 4, numRuns: 500 })
})
