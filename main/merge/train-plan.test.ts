import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planTrain } from './train-plan'

/**
 * Plays a train to its end. `turns` choose what happens next: a car arrives, becomes ready, or a check ends.
 * With no turns, all cars are there and ready, and the checks that run together end together.
 */
function play({ count, slots, mayBatch, isBroken, conflicts = undefined, turns = undefined }) {
  const coming = Array.from({ length: count }, (_, car) => car)
  let cars = turns ? [] : coming.splice(0)
  const ready = new Set(cars)
  const [merged, ejected, branches] = [[], [], []]
  const known = new Map()
  const stats = { runs: 0, waves: 0, mostAtOnce: 0 }
  const nameOf = (line) => JSON.stringify([...merged, ...line])
  const running = () => [...known].filter(([, each]) => each === 'running').map(([name]) => name)
  const end = (name) => known.set(name, isBroken(JSON.parse(name)) ? 'failed' : 'passed')

  for (let step = 0; coming.length + cars.length > 0; step++) {
    expect(step, 'the train stands still').toBeLessThan(5000)
    const { line, suspects, advance, checks } = planTrain({
      ...{ cars, slots, mayBatch },
      outcomeOf: (each) =>
        conflicts?.([...merged, ...each]) ? 'conflict' : known.get(nameOf(each)),
      isReady: (car) => ready.has(car),
    })
    const culprit = suspects.find(({ behind }) => behind === 0)?.car
    if (culprit !== undefined) {
      ejected.push({ car: culprit, on: [...merged] })
      cars = cars.filter((car) => car !== culprit)
      continue
    }
    if (advance > 0) {
      const leaving = line.slice(0, advance)
      branches.push({ outcome: known.get(nameOf(leaving)), cars: leaving.length })
      expect(leaving.every((car) => ready.has(car))).toBe(true)
      merged.push(...leaving)
      cars = cars.filter((car) => !leaving.includes(car))
      continue
    }
    const wanted = checks.map((length) => nameOf(line.slice(0, length)))
    for (const name of running()) if (!wanted.includes(name)) known.delete(name)
    for (const name of wanted.filter((each) => known.get(each) !== 'running')) {
      expect(known.has(name), 'a tree is checked twice').toBe(false)
      known.set(name, 'running')
      stats.runs++
    }
    stats.mostAtOnce = Math.max(stats.mostAtOnce, running().length)
    stats.waves++
    const events = [
      ...running().map((name) => () => end(name)),
      ...cars.filter((car) => !ready.has(car)).map((car) => () => ready.add(car)),
      ...coming.slice(0, 1).map(() => () => cars.push(coming.shift())),
    ]
    if (turns) events[turns[step % turns.length] % events.length]()
    else for (const event of events) event()
  }
  return { merged, ejected, branches, ...stats }
}

const car = fc.nat(11)
const trains = fc.record({
  count: fc.integer({ min: 1, max: 12 }),
  slots: fc.integer({ min: 1, max: 12 }),
  mayBatch: fc.boolean(),
  /** Each set of cars fails when all of it is merged. */
  faults: fc.array(fc.uniqueArray(car, { minLength: 1, maxLength: 3 }), { maxLength: 4 }),
  clashes: fc.array(fc.uniqueArray(car, { minLength: 2, maxLength: 2 }), { maxLength: 3 }),
  turns: fc.array(fc.nat(50), { minLength: 1, maxLength: 30 }),
})

test('in any order of events, the branch moves only to what passed, and only culprits go back', () => {
  const property = fc.property(trains, ({ faults, clashes, ...train }) => {
    const hasOneOf = (sets) => (cars) =>
      sets.some((set) => set.every((each) => cars.includes(each)))
    const [isBroken, conflicts] = [hasOneOf(faults), hasOneOf(clashes)]
    const { merged, ejected, branches, mostAtOnce } = play({ ...train, isBroken, conflicts })

    expect(branches.every(({ outcome }) => outcome === 'passed')).toBe(true)
    expect(train.mayBatch || branches.every(({ cars }) => cars === 1)).toBe(true)
    for (const { car, on } of ejected)
      expect([isBroken(on), isBroken([...on, car]) || conflicts([...on, car])]).toEqual([
        false,
        true,
      ])
    expect(merged).toEqual(merged.toSorted((a, b) => a - b))
    expect(merged.length + ejected.length).toBe(train.count)
    expect(mostAtOnce).toBeLessThanOrEqual(train.slots)
  })
  fc.assert(property, { seed: 5, numRuns: 500 })
})

test('where a later car can mend an earlier one, the branch still moves only to what passed', () => {
  const property = fc.property(trains, fc.func(fc.boolean()), (train, coin) => {
    const { branches, merged, ejected } = play({ ...train, isBroken: (cars) => coin(cars.join()) })
    expect(branches.every(({ outcome }) => outcome === 'passed')).toBe(true)
    expect(merged.length + ejected.length).toBe(train.count)
  })
  fc.assert(property, { seed: 5, numRuns: 300 })
})

test.each([
  ['side by side', 10, [], { waves: 1, runs: 10 }],
  ['in two batches', 2, [], { waves: 1, runs: 2 }],
  ['again without a culprit', 10, [3], { waves: 2, runs: 16 }],
  ['by halves until the culprit is found', 1, [6], { waves: 5, runs: 5 }],
])('ten cars are checked %s', (_how, slots, culprits, cost) => {
  const isBroken = (cars) => cars.some((each) => culprits.includes(each))
  const result = play({ count: 10, slots, mayBatch: true, isBroken })
  expect(result).toMatchObject(cost)
  expect(result.ejected.map(({ car }) => car)).toEqual(culprits)
})
