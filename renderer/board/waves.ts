import type { TaskView } from '#contract/task'

/** The highest wave that `plan.move` takes. */
const LAST_WAVE = 9999
/** A longer run of empty waves is drawn as its first alone. */
const LONGEST_GAP_DRAWN = 2

export interface Wave {
  number: number
  tasks: TaskView[]
  /** For an empty column that stands for a run of empty waves, the last of them. */
  emptyThrough?: number
}

export interface Place {
  wave: number
  /** The task that it goes ahead of; null for the end of the wave. */
  before: string | null
}

export function groupIntoWaves(tasks: TaskView[]): Wave[] {
  const byWave = new Map<number, TaskView[]>()
  for (const task of tasks) {
    const members = byWave.get(task.wave) ?? []
    members.push(task)
    byWave.set(task.wave, members)
  }

  const waves: Wave[] = []
  let next = 0
  for (const [number, members] of [...byWave].sort(([a], [b]) => a - b)) {
    waves.push(...emptyWaves(next, number - 1), { number, tasks: members })
    next = number + 1
  }
  return waves
}

function emptyWaves(first: number, last: number): Wave[] {
  const length = last - first + 1
  if (length > LONGEST_GAP_DRAWN) return [{ number: first, tasks: [], emptyThrough: last }]
  return Array.from({ length }, (_, index) => ({ number: first + index, tasks: [] }))
}

export function newWaveNumber(waves: Wave[]): number | undefined {
  const number = (waves.at(-1)?.number ?? -1) + 1
  return number <= LAST_WAVE ? number : undefined
}

/** Where a task lands when it is dropped just before or after the card `neighbour`. */
export function placeBeside(
  wave: Wave,
  moved: string,
  neighbour: string,
  side: 'before' | 'after',
) {
  const index = wave.tasks.findIndex(({ id }) => id === neighbour)
  const following = wave.tasks.slice(side === 'before' ? index : index + 1)
  const before = following.find(({ id }) => id !== moved)?.id ?? null
  return { wave: wave.number, before } satisfies Place
}

export type Direction = 'up' | 'down' | 'left' | 'right'

export const DIRECTIONS: Record<string, Direction | undefined> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
}

/** Where a task lands when it is moved one step; undefined at the edge of the board. */
export function placeOneStep(waves: Wave[], task: TaskView, direction: Direction) {
  const column = waves.findIndex(({ number }) => number === task.wave)
  const wave = waves[column]
  if (!wave) return undefined

  if (direction === 'up' || direction === 'down') {
    const neighbour = wave.tasks[wave.tasks.indexOf(task) + (direction === 'up' ? -1 : 1)]
    const side = direction === 'up' ? 'before' : 'after'
    return neighbour && placeBeside(wave, task.id, neighbour.id, side)
  }

  const number =
    direction === 'left'
      ? waves[column - 1]?.number
      : (waves[column + 1]?.number ?? newWaveNumber(waves))
  return number === undefined ? undefined : { wave: number, before: null }
}

/** The card at about the same height in the nearest wave to one side that has any. */
export function taskBeside(waves: Wave[], task: TaskView, side: 'left' | 'right') {
  const occupied = waves.filter(({ tasks }) => tasks.length > 0)
  const column = occupied.findIndex(({ number }) => number === task.wave)
  const row = occupied[column]?.tasks.indexOf(task) ?? 0
  const tasks = occupied[column + (side === 'left' ? -1 : 1)]?.tasks
  return tasks?.[row] ?? tasks?.at(-1)
}
