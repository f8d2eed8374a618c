import { PLAN_TOOL } from '#contract/dialog'
import type { Doubt } from '#contract/evidence'
import { inEnglish } from '#contract/messages/render'
import { withSides, type ChangeView } from '#contract/project'
import type { Result } from '#contract/requests'
import type { TaskView } from '#contract/task'
import { isUnderWay } from '../../task-rules'
import { idOf, type Place } from '../find-target'

type Views = Pick<Result<'project.get'>, 'agents' | 'changes'>

export interface ListedAgent {
  id: string
  place: Place
  change: ChangeView
  task: TaskView
}

/**
 * Lists the spawned agents, oldest first, and then the planned tasks that have begun on any machine
 * and are not cleaned up.
 */
export function listAgents({ agents, changes }: Views): ListedAgent[] {
  const hasBegun = (task: TaskView) =>
    task.worktree !== null || task.holder !== null || isUnderWay(task) || task.needsPerson
  return [...agents.toReversed(), ...changes].flatMap((change) =>
    withSides(change)
      .filter((task) => (change.spawned && !task.side) || hasBegun(task))
      .map((task) => {
        const place = { change: change.name, task: task.id }
        return { id: idOf(place), place, change, task }
      }),
  )
}

/** Unlike `listAgents`, this also finds a task that has not begun or is cleaned up. */
export function taskAt({ agents, changes }: Views, place: Place): TaskView | undefined {
  const change = [...agents, ...changes].find(({ name }) => name === place.change)
  return change && withSides(change).find(({ id }) => id === place.task)
}

export function openDoubtsOf({ verdict }: TaskView): Doubt[] {
  return (verdict?.proofs ?? []).flatMap(({ doubts }) => doubts).filter(({ approval }) => !approval)
}

/** An agent as `--json` prints it. Programs rely on these fields: add to them, and never change one. */
export function agentJson({ id, change, task }: ListedAgent) {
  const { usage } = task
  return {
    id,
    name: change.spawned?.name ?? task.name,
    side: task.side,
    state: task.state,
    reason: inEnglish(task.reason.text),
    reasonCode: task.reason.code,
    branch: task.branch ?? (change.spawned ? change.branch : null),
    worktree: task.worktree,
    since: task.since ?? task.holder?.since ?? null,
    holder: task.holder,
    change: change.spawned ? null : change.name,
    agent: task.agent,
    delegatesTo: task.assignment.delegatesTo,
    reviewer: task.assignment.reviewer,
    skipsPermissions: task.skipsPermissions,
    sandbox: task.sandbox,
    diff: task.diff,
    verdict: task.verdict,
    costUsd: usage.agent.costUsd + usage.supervisor.costUsd,
    usage,
    followUps: task.followUps.map(({ text }) => text),
    overlaps: task.overlaps.map(({ files, conflicts, ...other }) => ({
      id: idOf(other),
      files,
      conflicts,
    })),
  }
}

export function inboxJson(agent: ListedAgent) {
  return { ...agentJson(agent), dialog: agent.task.dialog, lastMessage: agent.task.lastMessage }
}

/** The commands with which a person can answer an agent that waits. */
export function howToAnswer(id: string, { dialog, state, reason, actions }: TaskView): string {
  if (dialog?.kind === 'permission' && dialog.tool === PLAN_TOOL)
    return `wavedeck answer ${id} --allow | --deny "what to change"`
  if (dialog?.kind === 'permission') return `wavedeck answer ${id} --allow | --always | --deny`
  if (reason.code === 'question')
    return `wavedeck answer ${id} "your answer", or --check to check its work now`
  if (reason.code === 'in_doubt')
    return `wavedeck approve ${id} [doubt], or wavedeck rework ${id} "what to do instead"`
  if (reason.code === 'base_fails') return `wavedeck resume ${id}, to start it all the same`
  if (reason.code === 'awaits_pick') return `wavedeck pick ${id}, to compare them`
  if (reason.code === 'disputed')
    return `wavedeck sealed ${id} --show, then --drop <test> or --correct "how". If the tests stand, wavedeck rework ${id}`
  if (reason.code === 'no_sealed_tests')
    return `wavedeck continue ${id}@tests "what to do next", or wavedeck sealed ${id} --add <file> | --off`
  const again =
    actions.contest === true
      ? `, or wavedeck rework ${id} --best-of 3 to try again with 3 agents`
      : ''
  if (state === 'failed') return `wavedeck continue ${id} "what to do next"${again}`
  const askedInTerminal = ['startup_dialog', 'not_started', 'permission', 'logged_out', 'unknown']
  return `wavedeck ${askedInTerminal.includes(reason.code) ? 'attach' : 'resume'} ${id}`
}
