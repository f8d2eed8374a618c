import type { Overlap } from '#contract/fleet'
import type { Reason } from '#contract/reason'
import type { TaskView } from '#contract/task'
import type { Run } from '../apply/run'
import { schedule } from '../apply/schedule'
import { dimensionOf } from '../gate/dimensions'
import { evidenceFor } from '../gate/evidence'
import { scoreTask } from '../gate/score'
import { verdictOf } from '../gate/verdict'
import { holderIn, lockedReason } from '../locks/lock'
import { localHolders } from '../locks/lock-files'
import { profileFor, skipsPermissions, type Config } from '../specs/config/model'
import type { ProjectStore } from '../system/project-store'
import { assignmentOf } from '../tasks/assignment'
import { spendingOf } from '../tasks/budget'
import type { Job, JobGroup } from '../tasks/job'
import { agentCount } from '../tasks/second-opinions'
import { standingOverride } from '../tasks/state'
import { staleTasks } from '../workflow/stale'
import { contestView, sealedView } from './second-opinion-views'
import { actionsOf, needsPerson, openQuestion, statusAtRest, waiting } from './task-status'

export interface ViewSources {
  store: ProjectStore
  config: Config
  change: JobGroup
  run: Run | undefined
  /** Set if the work has landed, or its pull request needs an answer. */
  delivered: Reason | undefined
  overlapsOf: (job: Job) => Overlap[]
}

/** A group's tasks, and then their candidates and testers, as clients see them: each one's plan, its state, and what its run is doing with it. */
export function taskViews(sources: ViewSources): TaskView[] {
  const { config, change, run, delivered } = sources
  const { tasks } = change
  const none = new Set<string>()
  const underWay = new Set(run?.attempts.keys())
  const blockers = schedule({
    tasks,
    mode: config.schedule,
    underWay,
    wanted: none,
    urgent: none,
    freeSlots: 0,
    limit: 0,
  }).waits
  const stale = staleTasks(tasks, (id) => change.states.get(id))
  const locked = lockedByOthers(sources)
  const baseRequest = run?.baseRequest

  const sidesOf = (job: Job) =>
    new Set([...job.sides, ...(underWay.has(job.id) ? (run?.sides.of(job) ?? []) : [])])
  const sideTasks = tasks.flatMap(({ id }) => [...sidesOf(change.job(id))].map(({ task }) => task))

  return [...tasks, ...sideTasks].map((task) => {
    const { id, name, wave, status, dependencies, profile, requirements } = task
    const job = change.job(id)
    const { state, place, currentRound: round } = job
    const { evidence, worktree } = state
    const lock = locked.get(id)
    const queued = run?.waitOf(id) ?? lock
    const blocker =
      blockers.get(id) ??
      change.baseFailure?.reason ??
      (run ? undefined : change.remoteWaits.get(id))
    const progress = run?.attempts.get(id)?.progress
    const request = baseRequest?.task === id ? baseRequest : undefined
    const asking =
      request && ({ state: 'waiting_input', reason: request.reason, since: request.since } as const)
    const shown =
      asking ??
      progress?.status ??
      (queued ? waiting(queued) : statusAtRest(job, { blocker, delivered }))
    const { agent, delegate, reviewer } = assignmentOf(job, config)
    const verdict = job.isTester ? null : verdictOf(job, config)
    const hasWorktree = worktree.exists && !job.isAdopted
    const isMerged = status === 'completed' && job.destination.kind === 'shared'

    return {
      ...{ id, name, wave, status, dependencies, profile, requirements },
      staleSince: stale.get(id) ?? null,
      ...shown,
      needsPerson: needsPerson(job, shown),
      isOutsideRun: run !== undefined && !job.parent && status !== 'completed' && !run.includes(id),
      actions: actionsOf(job, shown, verdict),
      verdict,
      holder: (lock && holderIn(lock)) ?? null,
      checklist: task.checklist.map((item) => ({
        text: item.text,
        wrapped: item.wrapped,
        checked: item.checked,
        skipped: item.skipped,
        dimension: dimensionOf(item, config.scoring),
        verify: item.verify,
        evidence: evidenceFor(item, round, evidence.reviews),
      })),
      score: scoreTask(task.checklist, config.scoring),
      rounds: evidence.rounds,

      flags: evidence.flags,
      supervisor: {
        enabled: reviewer !== null,
        setting: state.supervisor,
        reviews: evidence.reviews,
      },
      planning: evidence.planning,
      override: standingOverride(job),
      diff: evidence.diff,
      branch: hasWorktree ? place.branch : null,
      worktree: hasWorktree ? place.worktree : null,
      isRemoved: worktree.removal !== null,
      agent:
        (status === 'completed' || progress?.hasAgent ? state.agent.workedBy : null) ?? agent.name,
      assignment: {
        delegatesTo: delegate?.agent.name ?? null,
        reviewer: reviewer?.name ?? null,
        asked: task.agent,
      },
      skipsPermissions: skipsPermissions(profileFor(config, profile)),
      sandbox: progress?.sandbox ?? null,
      dialog:
        request?.dialog ??
        ((progress ? progress.dialog : !queued && openQuestion(job)?.dialog) || null),
      // A large plan is sent whole for every step, and nobody answers a task that is merged.
      lastMessage: isMerged ? '' : state.agent.lastMessage,
      followUps: state.notes.flatMap(({ id, text }) => (text ? { id, text } : [])),
      overlaps: sources.overlapsOf(job),
      usage: job.parent ? state.usage : spendingOf(job).usage,
      side: job.parent
        ? { of: job.parent.id, candidate: typeof job.side === 'number' ? job.side : null }
        : null,
      agentCount: job.parent || status === 'completed' ? 1 : agentCount(job, config),
      contest: contestView(job),
      sealed: sealedView(job, config),
    }
  })
}

/** The unfinished tasks whose locks someone else has, here or, as last seen, on the remote. */
function lockedByOthers({ store, change, run }: ViewSources): Map<string, Reason> {
  if (change.destination.kind === 'own') return new Map()
  const isOpen = (id: string) =>
    (change.find(id)?.status ?? 'completed') !== 'completed' && !run?.attempts.has(id)
  const onRemote = [...(run?.locks.heldOnRemote ?? change.remoteWaits)].filter(
    ([id, { code }]) => code === 'locked' && isOpen(id),
  )
  const isForeign = (id: string) => isOpen(id) && !run?.locks.asking.has(id)
  const here = [...localHolders(store.root, change.name, isForeign)].map(
    ([id, holder]) => [id, lockedReason(holder)] as const,
  )
  return new Map([...onRemote, ...here])
}
