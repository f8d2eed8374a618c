import type { Entrant } from '#contract/second-opinions'
import { isReadOnly, profileFor, type Config } from '../specs/config/model'
import type { Job, JobGroup } from './job'

/** The candidates that a task has yet to be given to. Undefined if it is one agent's, or they have been entered. */
export function dueEntrants({ parent, state, group, id }: Job): Entrant[] | undefined {
  if (parent) return undefined
  if (state.entrants) return state.entrants
  return state.contest || state.agent.starts > 0 || state.lastMerge
    ? undefined
    : group.find(id)?.bestOf
}

/** Whether the task is with its candidates, or is about to be, and no pick has taken effect. */
export function isContested(job: Job): boolean {
  const { contest } = job.state
  if (dueEntrants(job)) return true
  return contest !== null && !(contest.picked && job.sideJob(contest.picked.candidate).isAdopted)
}

export function candidatesInPlay(job: Job): Job[] {
  const inPlay = job.state.contest?.candidates.filter(({ isInPlay }) => isInPlay) ?? []
  return inPlay.map(({ number }) => job.sideJob(number))
}

/** Once merged into a change, they are old tests. A spawned agent's base lacks them, so they still judge its follow-ups. */
export function areSealedTestsMerged({ owner: { state, destination } }: Job): boolean {
  const isSettled = destination.kind === 'shared' || state.phase.kind === 'done'
  return isSettled && state.sealed.tests?.isMerged === true
}

/** Whether sealed tests stand between this task and its merge. */
export function hasSealedTests(job: Job, config: Config): boolean {
  const { state, task } = job.owner
  const { setting, tests } = state.sealed
  if (setting === false || areSealedTestsMerged(job)) return false
  // An agent may be able to edit the plan, so once they are begun only the task's own switch turns them off.
  const isBegun = tests !== null || job.group.states.has(job.owner.sideJob('tests').id)
  if (setting === true || isBegun) return true
  // A follow-up, an update from the base and a task that only reads have nothing new to specify.
  const isNewWork =
    !state.lastMerge && !state.worktree.update && !isReadOnly(profileFor(config, task.profile))
  return isNewWork && (task.sealedTests ?? config.gate.sealedTests)
}

/** Whether an agent has yet to write or correct them. The user's own tests need none. */
export function isTesterDue(job: Job, config: Config): boolean {
  if (job.parent || !hasSealedTests(job, config)) return false
  const tester = job.sideJob('tests')
  const { kind } = tester.state.phase
  if (kind === 'done') return false
  return !job.state.sealed.tests || (job.group.states.has(tester.id) && kind !== 'failed')
}

/** How many agents a task is about to need. */
export function agentCount(job: Job, config: Config): number {
  const unfinished = () =>
    candidatesInPlay(job).filter(({ state }) => state.phase.kind !== 'done').length
  const workers = dueEntrants(job)?.length ?? (isContested(job) ? unfinished() : 1)
  return Math.max(1, workers + Number(isTesterDue(job, config)))
}

/** The median cost of an agent that finished its work. Null until one has reported a cost. */
export function typicalCost(groups: JobGroup[]): number | null {
  const costs = groups
    .flatMap(({ states }) => states.all)
    .filter(({ lastMerge, usage }) => lastMerge && usage.agent.costUsd > 0)
    .map(({ usage }) => usage.agent.costUsd)
    .sort((a, b) => a - b)
  return costs[Math.floor(costs.length / 2)] ?? null
}
