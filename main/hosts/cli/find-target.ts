import { SPAWNED_PREFIX } from '#contract/fleet'
import { SpawnedAgent } from '../../fleet/spawned-agent'
import { findChange, listChanges } from '../../specs/changes'
import { quote } from '../../specs/findings'
import { readPlan } from '../../specs/plan/file'
import { systemClock } from '../../system/clock'
import { badInput, unlessProblem } from '../../system/problem'
import { ProjectStore } from '../../system/project-store'
import { didYouMean } from '../../system/spelling'
import { ChangeRegistry } from '../../tasks/change/change-registry'
import type { Job } from '../../tasks/job'
import { readSideId, sideId } from '../../tasks/side-ids'

export interface Place {
  change: string
  task: string
}

/**
 * Resolves an agent's id, a change, `change/task`, or a task's id that only one change has. A suffix
 * such as `@2` or `@tests` names the task's candidate or tester.
 */
export function findTarget(root: string, text: string): { change: string; task: string | null } {
  const named = readSideId(text.replace(/^@/, ''))
  if (named) {
    const { change, task } = findAgent(root, named.parent)
    return { change, task: sideId(task, named.side) }
  }
  const store = new ProjectStore(root)
  const id = text.startsWith(SPAWNED_PREFIX) ? text.slice(SPAWNED_PREFIX.length) : text
  if (SpawnedAgent.ids(store).includes(id)) return { change: SPAWNED_PREFIX + id, task: id }

  const [name = '', task, ...rest] = text.replace(/\/$/, '').split('/')
  const change = rest.length === 0 ? findChange(root, name) : undefined
  if (change && task) assertNoTypo(root, { change, task })
  if (change) return { change, task: task ?? null }
  // An archived change's work, worktrees and snapshots outlast it.
  const past = rest.length === 0 ? ChangeRegistry.read(root).find(name) : undefined
  if (past && (!task || past.states.has(task))) return { change: past.name, task: task ?? null }

  const holders = listChanges(root).filter((each) => taskIds(root, each).includes(text))
  const [holder] = holders
  if (holder && holders.length === 1) return { change: holder, task: text }
  if (holder)
    throw badInput({
      message: `Several changes have a task ${text}.`,
      remedy: `Name one, as in ${holder}/${text}.`,
    })
  throw badInput({
    message: `There is no agent, change or task ${quote(text)}.`,
    remedy: didYouMean(text, everyName(root)) ?? 'Run `wavedeck status` to see the agents.',
  })
}

export function findAgent(root: string, text: string): Place {
  const { change, task } = findTarget(root, text)
  if (task !== null) return { change, task }
  throw badInput({
    message: `${change} is a whole change.`,
    remedy: `Name one of its tasks, as ${change}/<task>.`,
  })
}

/** Reads a job from the files, for a command that starts no engine. */
export function readJob(root: string, { change, task }: Place): Job {
  const group = change.startsWith(SPAWNED_PREFIX)
    ? SpawnedAgent.open(new ProjectStore(root), change.slice(SPAWNED_PREFIX.length), systemClock)
    : ChangeRegistry.read(root).find(change)
  if (!group)
    throw badInput({
      message: `There is no agent, change or task ${quote(idOf({ change, task }))}.`,
    })
  return group.job(task)
}

/** The id that users type for this agent, and that `findAgent` accepts. */
export function idOf({ change, task }: Place): string {
  return change.startsWith(SPAWNED_PREFIX) ? task : `${change}/${task}`
}

/** The spawned agents, and every planned task. */
export function agentIds(root: string): string[] {
  const planned = listChanges(root).flatMap((change) =>
    taskIds(root, change).map((task) => idOf({ change, task })),
  )
  return [...SpawnedAgent.ids(new ProjectStore(root)), ...planned]
}

/** Empty if the plan cannot be read. */
export function taskIds(root: string, change: string): string[] {
  return unlessProblem(() => readPlan(root, change).tasks.map(({ id }) => id)) ?? []
}

/** A task that has left the plan may still have records, so only a near miss is refused here. */
function assertNoTypo(root: string, { change, task }: Place): void {
  if (ChangeRegistry.read(root).find(change)?.states.has(task)) return
  const ids = taskIds(root, change)
  const names = ids.map((id) => idOf({ change, task: id }))
  const remedy = ids.includes(task) ? undefined : didYouMean(idOf({ change, task }), names)
  if (remedy) throw badInput({ message: `${change} has no task ${quote(task)}.`, remedy })
}

function everyName(root: string): string[] {
  const changes = listChanges(root)
  return [...changes, ...agentIds(root), ...changes.flatMap((change) => taskIds(root, change))]
}
