import type { ParallelGroup } from './parallel'

export interface Order {
  /** By the index of each task. */
  places: { wave: number; needs: number[] }[]
  /** Tasks that were put off, because they are said to need a later one. */
  postponed: number[]
  /** Tasks that lost a stated dependency, because it closed a cycle. */
  inCycle: number[]
  /**
   * Tasks in a large parallel step whose dependencies on the previous step are left to the wave
   * order.
   */
  thinned: number[]
}

/** Two parallel steps in a row need a dependency for each pair of tasks. */
const MAX_PAIRS = 2_500

/**
 * Keeps the order of the list. Neighbours in one parallel group form a step, any other task is a
 * step of its own, and each step depends on the one before it.
 */
export function orderTasks(stated: Set<number>[], groups: ParallelGroup[]): Order {
  const { sequence, postponed, inCycle } = sequenceOf(stated)
  const steps = stepsOf(sequence, groups)
  const places: Order['places'] = []
  const thinned: number[] = []
  // Wave 0 runs one task at a time.
  let firstWave = (steps[0]?.length ?? 0) > 1 ? 1 : 0
  let previous: number[] = []

  for (const step of steps) {
    const isLarge =
      step.length > 1 && previous.length > 1 && step.length * previous.length > MAX_PAIRS
    const implied = isLarge ? previous.slice(-1) : previous
    let lastWave = firstWave
    for (const index of step) {
      const earlier = [...(stated[index] ?? [])].filter((needed) => places[needed])
      const wave = earlier.reduce(
        (least, needed) => Math.max(least, (places[needed]?.wave ?? 0) + 1),
        firstWave,
      )
      places[index] = { wave, needs: [...new Set([...implied, ...earlier])].sort((a, b) => a - b) }
      lastWave = Math.max(lastWave, wave)
      if (isLarge) thinned.push(index)
    }
    firstWave = lastWave + 1
    previous = step
  }
  return { places, postponed, inCycle, thinned }
}

function stepsOf(sequence: number[], groups: ParallelGroup[]): number[][] {
  const steps: number[][] = []
  let previous: ParallelGroup
  for (const index of sequence) {
    const group = groups[index]
    if (group !== undefined && group === previous) steps.at(-1)?.push(index)
    else steps.push([index])
    previous = group
  }
  return steps
}

/** Breaks a cycle in the stated dependencies by dropping those that point to later tasks. */
function sequenceOf(stated: Set<number>[]) {
  const sound = new Set(inListOrder(stated.map((needed) => [...needed])).sequence)
  const needs = stated.map((needed, index) =>
    [...needed].filter((each) => each < index || sound.has(each)),
  )
  const inCycle = [...stated.keys()].filter((index) => needs[index]?.length !== stated[index]?.size)
  return { ...inListOrder(needs), inCycle }
}

/** A task waits for the later ones that it needs. One that waits on a cycle is left out. */
function inListOrder(needs: number[][]): { sequence: number[]; postponed: number[] } {
  const unmet = needs.map((needed) => needed.length)
  const dependents = needs.map((): number[] => [])
  for (const [index, needed] of needs.entries()) {
    for (const each of needed) dependents[each]?.push(index)
  }

  const sequence: number[] = []
  const postponed: number[] = []
  for (const index of needs.keys()) {
    const ready = unmet[index] === 0 ? [index] : []
    if (ready.length === 0) postponed.push(index)
    // The loop also visits the tasks that it releases.
    for (const next of ready) {
      sequence.push(next)
      for (const dependent of dependents[next] ?? []) {
        unmet[dependent] = (unmet[dependent] ?? 0) - 1
        if (unmet[dependent] === 0 && dependent < index) ready.push(dependent)
      }
    }
  }
  return { sequence, postponed }
}
