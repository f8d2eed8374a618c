import type { Group } from './entries'
import type { SourceTask } from './source-tasks'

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

/** Parts of a list that each keep their own order. */
export interface Lanes {
  /** By the index of each task. */
  laneOf: number[]
  /** By lane, the earlier lanes that it waits for. */
  needs: Set<number>[]
}

/**
 * Keeps the order of the list within each lane. Neighbours in one parallel group form a step, any
 * other task is a step of its own, and each step depends on the one before it.
 */
export function orderTasks(stated: Set<number>[], groups: ParallelGroup[], lanes?: Lanes): Order {
  const { sequence, postponed, inCycle } = sequenceOf(stated)
  const places: Order['places'] = []
  const thinned: number[] = []
  const laneOf = (index = 0) => lanes?.laneOf[index] ?? 0
  const lastSteps = new Map<number, number[]>()

  for (const step of stepsOf(sequence, groups, laneOf)) {
    const lane = laneOf(step[0])
    const previous =
      lastSteps.get(lane) ??
      [...(lanes?.needs[lane] ?? [])].flatMap((other) => lastSteps.get(other) ?? [])
    const isLarge =
      step.length > 1 && previous.length > 1 && step.length * previous.length > MAX_PAIRS
    const implied = isLarge ? previous.slice(-1) : previous
    const firstWave = waveAfter(previous, places)
    for (const index of step) {
      const earlier = [...(stated[index] ?? [])].filter((needed) => places[needed])
      const wave = Math.max(firstWave, waveAfter(earlier, places))
      places[index] = { wave, needs: [...new Set([...implied, ...earlier])].sort((a, b) => a - b) }
      if (isLarge) thinned.push(index)
    }
    lastSteps.set(lane, step)
  }
  return { places: withParallelStart(places), postponed, inCycle, thinned }
}

/** Puts each task in the first wave that its dependencies allow, wherever it is in the list. */
export function orderByNeeds(stated: Set<number>[]): Order {
  const { sequence, inCycle } = sequenceOf(stated)
  const places: Order['places'] = []
  for (const index of sequence) {
    const needs = [...(stated[index] ?? [])]
      .filter((needed) => places[needed])
      .sort((a, b) => a - b)
    places[index] = { wave: waveAfter(needs, places), needs }
  }
  return { places: withParallelStart(places), postponed: [], inCycle, thinned: [] }
}

/** Leaves out each dependency that an earlier dependency of the same task has too. */
export function withoutImplied(needs: Set<number>[]): Set<number>[] {
  return needs.map((needed, index) => {
    // Only links to earlier tasks are relied on, because the others are dropped in a cycle.
    const earlier = [...needed].filter((each) => each < index)
    const isImplied = (each: number) =>
      earlier.some((other) => each < other && needs[other]?.has(each))
    return new Set([...needed].filter((each) => !isImplied(each)))
  })
}

function waveAfter(needs: number[], places: Order['places']): number {
  return needs.reduce((least, needed) => Math.max(least, (places[needed]?.wave ?? 0) + 1), 0)
}

/** Wave 0 runs one task at a time. */
function withParallelStart(places: Order['places']): Order['places'] {
  const isParallel = places.filter(({ wave }) => wave === 0).length > 1
  return isParallel ? places.map(({ wave, needs }) => ({ wave: wave + 1, needs })) : places
}

function stepsOf(
  sequence: number[],
  groups: ParallelGroup[],
  laneOf: (index?: number) => number,
): number[][] {
  const steps: number[][] = []
  let previous: ParallelGroup
  for (const index of sequence) {
    const group = groups[index]
    const last = steps.at(-1)
    if (group !== undefined && group === previous && laneOf(last?.[0]) === laneOf(index))
      last?.push(index)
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

/** Neighbouring tasks may run in parallel if they share a heading. */
export type ParallelGroup = Group | undefined

export const PARALLEL_MARK = /\[P\]|[(（]P[)）]|[[(（](?:parallel|in parallel|可?并行)[\])）]/i

export function isParallel({ title }: SourceTask): boolean {
  return PARALLEL_MARK.test(title)
}

export function parallelGroupOf(sourceTask: SourceTask): ParallelGroup {
  if (isParallel(sourceTask)) return sourceTask.lead ? sourceTask.group : sourceTask.group.parent
}
