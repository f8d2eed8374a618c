import type { Reason } from '#contract/reason'
import type { Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import { reason } from '../system/reason'

export type ScheduledTask = Pick<Task, 'id' | 'status' | 'dependencies' | 'effectiveWave'>

export interface Situation {
  /** In the order of the plan. */
  tasks: ScheduledTask[]
  mode: Config['schedule']
  /** Under way, here or under someone else's lock. */
  underWay: ReadonlySet<string>
  /** To be run when their turn comes. */
  wanted: ReadonlySet<string>
  /** Asked for by name: these go first, and wait for their dependencies only. */
  urgent: ReadonlySet<string>
  freeSlots: number
  /** How many slots a task wants. It starts with one, and has first call on the rest. */
  slotsOf?: (id: string) => number
  limit: number
}

export interface Schedule {
  start: string[]
  /** Why a task that is neither merged nor under way does not start, if anything holds it back. */
  waits: Map<string, Reason>
}

/** Decides what starts now. It is linear in the size of the plan. */
export function schedule(situation: Situation): Schedule {
  const { tasks, underWay, wanted, urgent, limit } = situation
  const blockerOf = blockers(situation)
  const idle = tasks.filter(({ id, status }) => !underWay.has(id) && status !== 'completed')
  const queue = [
    ...idle.filter(({ id }) => urgent.has(id)),
    ...idle.filter(({ id }) => !urgent.has(id)),
  ]

  const start: string[] = []
  let claimed = 0
  const waits = new Map<string, Reason>()
  let waveZeroIsBusy = tasks.some(
    ({ id, effectiveWave }) => effectiveWave === 0 && underWay.has(id),
  )
  for (const task of queue) {
    const blocker = blockerOf(task)
    const isSerial = task.effectiveWave === 0
    if (blocker) waits.set(task.id, blocker)
    else if (!wanted.has(task.id)) continue
    else if (isSerial && waveZeroIsBusy && !urgent.has(task.id))
      waits.set(task.id, reason('waits_for_turn'))
    else if (claimed >= situation.freeSlots) waits.set(task.id, reason('waits_for_slot', { limit }))
    else {
      start.push(task.id)
      claimed += situation.slotsOf?.(task.id) ?? 1
      waveZeroIsBusy ||= isSerial
    }
  }
  return { start, waits }
}

/** What in the plan holds a task back: a dependency, or else an earlier wave. */
function blockers({
  tasks,
  mode,
  underWay,
  wanted,
  urgent,
}: Situation): (task: ScheduledTask) => Reason | undefined {
  const unmerged = tasks.filter(({ id, status }) => status !== 'completed' || underWay.has(id))
  const unmergedIds = new Set(unmerged.map(({ id }) => id))
  const hasFailed = ({ id, status }: ScheduledTask) =>
    ['failed', 'timeout'].includes(status) && !wanted.has(id) && !underWay.has(id)
  const failedIds = new Set(unmerged.filter(hasFailed).map(({ id }) => id))
  const waves = [...new Set(unmerged.map((task) => task.effectiveWave))].sort((a, b) => a - b)
  const waveBefore = new Map(waves.map((wave, index) => [wave, waves[index - 1]]))
  const [openWave = Infinity] = waves
  const failedInOpenWave = unmerged.find(
    (task) => task.effectiveWave === openWave && hasFailed(task),
  )

  return (task) => {
    const failed = task.dependencies.find((id) => failedIds.has(id))
    if (failed) return reason('blocked_by_failure', { task: failed })
    const awaited = task.dependencies.find((id) => unmergedIds.has(id))
    if (awaited) return reason('waits_for_task', { task: awaited })

    const wavesApply = mode === 'waves' || openWave === 0
    if (!wavesApply || task.effectiveWave <= openWave || urgent.has(task.id)) return undefined
    if (failedInOpenWave) return reason('blocked_by_failure', { task: failedInOpenWave.id })
    // To name the open wave would change every waiting task, for every client, each time that a wave ends.
    const wave = (mode === 'waves' && waveBefore.get(task.effectiveWave)) || openWave
    return reason('waits_for_wave', { wave })
  }
}
