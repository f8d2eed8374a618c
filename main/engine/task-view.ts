import type { Overlap } from '#contract/fleet'
import type { Reason } from '#contract/reason'
import type { TaskView } from '#contract/task'
import { castOf } from '../apply/cast'
import type { ChangeRun } from '../apply/change-run'
import type { ChangeState } from '../apply/change-state'
import { holderIn, lockedReason } from '../apply/lock'
import { localHolders } from '../apply/lock-files'
import type { ProjectStore } from '../apply/project-store'
import { schedule } from '../apply/schedule'
import { mergedReason, type TaskRecord } from '../apply/task-records'
import { dimensionOf } from '../gate/dimensions'
import { evidenceFor } from '../gate/evidence'
import { scoreTask } from '../gate/score'
import { profileFor, skipsPermissions, type Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import { reason } from '../system/reason'
import { staleTasks } from '../workflow/stale'

type Status = Pick<TaskView, 'state' | 'reason' | 'since'>

export interface ViewSources {
  store: ProjectStore
  config: Config
  change: ChangeState
  run?: ChangeRun
  overlapsOf?: (task: string) => Overlap[]
}

export function taskViews({ store, config, change, run, overlapsOf }: ViewSources): TaskView[] {
  const { tasks } = change.plan
  const none = new Set<string>()
  const underWay = new Set(run?.runners.keys())
  const situation = {
    tasks,
    mode: config.schedule,
    underWay,
    wanted: none,
    urgent: none,
    freeSlots: 0,
    limit: 0,
  }
  const blockers = schedule(situation).waits
  const stale = staleTasks(tasks, (id) => change.record(id))
  const locked = lockedByOthers({ store, change, run })

  return tasks.map((task) => {
    const { id, name, wave, status, dependencies, profile } = task
    const record = change.record(id)
    const lock = locked.get(id)
    const queued = run?.waits.get(id) ?? lock
    const blocker =
      blockers.get(id) ?? change.baseFailure?.reason ?? (run ? undefined : change.lastWaits.get(id))
    const progress = run?.runners.get(id)?.progress
    const cast = castOf(change, id, config)
    const isSpawned = change.spawned !== null
    const round = change.currentRound(id)
    const { hasWorktree } = record
    return {
      id,
      name,
      wave,
      status,
      dependencies,
      profile,
      requirements: task.requirements,
      staleSince: stale.get(id) ?? null,
      ...(progress?.status ??
        (queued ? pending(queued) : statusAtRest(task, record, { blocker, isSpawned }))),
      holder: (lock && holderIn(lock)) ?? null,
      checklist: task.checklist.map((item) => ({
        text: item.text,
        checked: item.checked,
        skipped: item.skipped,
        dimension: dimensionOf(item, config.scoring),
        verify: item.verify,
        evidence: evidenceFor(item, round, record.reviews),
      })),
      score: scoreTask(task.checklist, config.scoring),
      rounds: record.rounds,
      isEvidenceCurrent: round !== undefined,
      flags: record.flags,
      supervisor: {
        enabled: cast.reviewer !== null,
        setting: record.supervisor,
        reviews: record.reviews,
      },
      planning: record.planning,
      override: record.merged?.override ?? null,
      diff: record.diff,
      branch: hasWorktree ? change.taskBranch(id) : null,
      worktree: hasWorktree ? change.worktree(id) : null,
      isRemoved: record.removal !== null,
      agent:
        (status === 'completed' || progress?.hasAgent ? record.workedBy : null) ?? cast.agent.name,
      cast: {
        delegatesTo: cast.delegate?.agent.name ?? null,
        reviewer: cast.reviewer?.name ?? null,
        asked: task.agent,
      },
      skipsPermissions: skipsPermissions(profileFor(config, profile)),
      dialog: progress?.dialog ?? null,
      // A large plan is sent whole for every step, and nobody answers a task that is merged.
      lastMessage: status === 'completed' && !isSpawned ? '' : record.lastMessage,
      followUps: record.followUps,
      overlaps: overlapsOf?.(id) ?? [],
      usage: record.usage,
    }
  })
}

/** The unfinished tasks whose locks someone else has, here or, as last seen, on the remote. */
function lockedByOthers({ store, change, run }: Omit<ViewSources, 'config'>): Map<string, Reason> {
  if (change.spawned) return new Map()
  const isOpen = (id: string) => {
    const task = change.find(id)
    return task !== undefined && task.status !== 'completed' && !run?.runners.has(id)
  }
  const onRemote = [...(run?.locks.heldOnRemote ?? change.lastWaits)].filter(
    ([id, { code }]) => code === 'locked' && isOpen(id),
  )
  const isForeign = (id: string) => isOpen(id) && !run?.locks.asking.has(id)
  const here = [...localHolders(store.root, change.name, isForeign)].map(
    ([id, holder]) => [id, lockedReason(holder)] as const,
  )
  return new Map([...onRemote, ...here])
}

function statusAtRest(
  { status }: Task,
  { merged, ended }: TaskRecord,
  { blocker, isSpawned }: { blocker: Reason | undefined; isSpawned: boolean },
): Status {
  const since = ended?.since ?? null
  switch (status) {
    case 'completed':
      return {
        state: 'finished',
        reason: merged ? mergedReason(merged, { isSpawned }) : reason('unproved'),
        since,
      }
    case 'failed':
    case 'timeout': {
      const marked = reason('error', { message: `Marked as ${status} in the plan` })
      return { state: 'failed', reason: ended?.state === 'failed' ? ended.reason : marked, since }
    }
    case 'in_progress':
      return pending(reason('abandoned'))
    case 'pending':
      if (ended?.state === 'pending') return ended
      // A spawned agent that no run holds lost its place in the queue with its engine.
      return pending(blocker ?? reason(isSpawned ? 'abandoned' : 'ready'))
  }
}

function pending(reason: Reason): Status {
  return { state: 'pending', reason, since: null }
}
