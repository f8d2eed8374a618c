/** What is known of the branch with some cars merged on top. Undefined until its checks have been started. */
export type Outcome = 'passed' | 'failed' | 'conflict' | 'running' | undefined

export interface TrainSituation<Car> {
  /** The work that waits to be merged, in the order that it came. */
  cars: Car[]
  outcomeOf(line: Car[]): Outcome
  /** Whether its other proofs have passed, so that it only waits for the train. */
  isReady(car: Car): boolean
  /** How many checks may run at once. */
  slots: number
  /** Whether one check may serve several cars, which are then merged in one step. */
  mayBatch: boolean
}

/** The numbers count cars from the front of `line`. */
export interface TrainPlan<Car> {
  /** The cars that are expected to merge. */
  line: Car[]
  /** Those that fail on top of the first `behind` cars. That is their own fault once those have merged. */
  suspects: { car: Car; behind: number }[]
  /** How many cars a passing check covers. */
  passed: number
  /** How many to merge now. */
  advance: number
  /** The checks that should be running. Any other is of no use. */
  checks: number[]
}

/** Decides what to check and what to merge. It does no I/O. */
export function planTrain<Car>(situation: TrainSituation<Car>): TrainPlan<Car> {
  const { cars, mayBatch } = situation
  const line: Car[] = []
  const outcomes: Outcome[] = []
  const suspects: TrainPlan<Car>['suspects'] = []
  let passed = 0
  let firstFailure = Infinity
  for (const car of cars) {
    const outcome = situation.outcomeOf([...line, car])
    const isAfterPassed = passed === line.length
    if (outcome === 'conflict' || (outcome === 'failed' && isAfterPassed)) {
      suspects.push({ car, behind: line.length })
      if (outcome === 'failed') firstFailure = Math.min(firstFailure, line.length)
      continue
    }
    line.push(car)
    outcomes.push(outcome)
    if (outcome === 'passed' && (mayBatch || isAfterPassed)) passed = line.length
  }

  const unready = line.findIndex((car) => !situation.isReady(car))
  // The branch halts where a suspect failed, so that the failure is known to be on merged code.
  const furthest = Math.min(
    unready === -1 ? line.length : unready,
    firstFailure,
    mayBatch ? Infinity : 1,
  )
  const advance = outcomes.slice(0, furthest).lastIndexOf('passed') + 1
  return { line, suspects, passed, advance, checks: chooseChecks(outcomes, passed, situation) }
}

function chooseChecks(
  outcomes: Outcome[],
  passed: number,
  { slots, mayBatch }: Pick<TrainSituation<unknown>, 'slots' | 'mayBatch'>,
): number[] {
  // What lies behind a failure would most likely fail too, so it waits until the cause is found.
  const failure = outcomes.indexOf('failed', passed)
  const open = failure === -1 ? outcomes : outcomes.slice(0, failure)
  const lengthsOf = (wanted: Outcome) =>
    open.flatMap((outcome, index) => (outcome === wanted ? index + 1 : []))
  const running = lengthsOf('running')
  const free = Math.max(0, slots - running.length)
  if (!mayBatch) return [...running, ...lengthsOf(undefined).slice(0, free)]

  const unknown = lengthsOf(undefined).filter((length) => length > Math.max(passed, ...running))
  if (unknown.length <= free) return [...running, ...unknown]
  // Batches of equal size. The one that would end in the known failure needs no check.
  const batches = failure === -1 ? free : free + 1
  const ends = Array.from({ length: free }, (_, index) =>
    Math.ceil(((index + 1) * unknown.length) / batches),
  )
  return [...running, ...unknown.filter((_, index) => ends.includes(index + 1))]
}
