import { joined, msg, type Message } from '#contract/message'
import { explained } from '../../system/problem'
import type { Findings } from '../findings'
import type { Task } from './model'

const MAX_IDS_IN_CYCLE = 12

interface Visit {
  task: Task
  /** The index of the dependency to look at next. */
  next: number
}

/**
 * The tasks, each after those that it depends on. `findings` is told of cycles. It keeps its own
 * stack, because a chain of dependencies can be as long as the plan.
 */
export function dependenciesFirst(tasks: Task[], findings?: Findings): Task[] {
  const byId = new Map(tasks.map((task) => [task.id, task]))
  const settled = new Set<Task>()
  const inReportedCycle = new Set<Task>()
  const depths = new Map<Task, number>()
  const path: Visit[] = []
  const enter = (task: Task): void => {
    depths.set(task, path.length)
    path.push({ task, next: 0 })
  }

  for (const start of tasks) {
    if (!settled.has(start)) enter(start)
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const { task } = visit
      const dependency = byId.get(task.dependencies[visit.next] ?? '')
      if (!dependency) {
        settled.add(task)
        path.pop()
      } else if (settled.has(dependency)) {
        visit.next++
      } else if (depths.has(dependency)) {
        if (findings && !inReportedCycle.has(task) && !inReportedCycle.has(dependency)) {
          const cycle = path.slice(depths.get(dependency)).map((step) => step.task)
          for (const member of cycle) inReportedCycle.add(member)
          reportCycle(dependency, cycle, findings)
        }
        visit.next++
      } else {
        enter(dependency)
      }
    }
  }
  return [...settled]
}

/** Sets each task's `effectiveWave`, and reports cycles. */
export function computeEffectiveWaves(tasks: Task[], findings: Findings): void {
  const waves = new Map<string, number>()
  for (const task of dependenciesFirst(tasks, findings)) {
    for (const id of task.dependencies)
      task.effectiveWave = Math.max(task.effectiveWave, waves.get(id) ?? 0)
    waves.set(task.id, task.effectiveWave)
  }
}

export function warnOfLaterDependencies(tasks: Task[], findings: Findings): void {
  const waves = new Map(tasks.map(({ id, wave }) => [id, wave]))
  for (const { id: task, wave, effectiveWave, dependencies, line } of tasks) {
    const later = dependencies.find((id) => (waves.get(id) ?? 0) > wave)
    if (later === undefined) continue
    const values = { task, wave, later, laterWave: waves.get(later) ?? 0, effectiveWave }
    const remedy = msg('plan.laterDependency.remedy', { task, wave: effectiveWave })
    findings.warn(line, msg('plan.laterDependency', values), remedy)
  }
}

function reportCycle(first: Task, cycle: Task[], findings: Findings): void {
  const ids: Message[] = cycle.slice(0, MAX_IDS_IN_CYCLE).map(({ id }) => id)
  if (cycle.length > ids.length)
    ids.push(msg('plan.moreInCycle', { more: cycle.length - ids.length }))
  findings.problem(
    first.line,
    explained('plan.cycle', { tasks: joined([...ids, first.id], 'steps') }),
  )
}
