import { joined, msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import { reason } from '../system/reason'
import { someOf } from '../system/text'
import type { Car } from './car'
import type { SpeculativeMerge } from './speculative-merge'
import type { TrainPlan } from './train-plan'

/** What the card of a car that waits for the train says. `candidates` are those along the plan's line. */
export function describeWait(
  car: Car,
  { line, passed, suspects }: TrainPlan<Car>,
  candidates: SpeculativeMerge[],
): Reason {
  const idsOf = (cars: Car[]) =>
    someOf(
      cars.filter((each) => each !== car).map(({ id }) => id),
      3,
    )
  const index = line.indexOf(car)
  const ahead = line.slice(0, suspects.find((each) => each.car === car)?.behind ?? index)
  const covering = candidates.findIndex(({ outcome }, at) => at >= index && outcome === 'running')
  const step = index >= passed ? candidates[covering]?.step : undefined
  const code = car.isReady ? 'merging' : 'scoring'
  if (!step)
    return ahead.length === 0
      ? reason(code)
      : { code, text: msg('train.behind', { tasks: idsOf(ahead) }) }
  if (covering === 0) return step
  const together = msg('train.together', { tasks: idsOf(line.slice(0, covering + 1)) })
  return { code: step.code, text: joined([step.text, together], 'clauses') }
}
