import { git, type Checkout } from '../../git/core'
import { readBranch } from '../../git/refs'
import type { Job } from '../../tasks/job'
import { workOf } from '../../tasks/reduce-second-opinions'
import { emptyHome } from '../../tasks/side-ids'
import { mergeOf, type Work } from '../../tasks/state'
import type { TerminalRegistry } from '../../terminal/terminal-registry'

interface Task {
  job: Job
  repository: Checkout
}

// A worktree never moves, since its agent's conversation knows its path. Only the branch is renamed. Each
// step can be repeated, and the task's own event comes last, so the next attempt finishes what a crash cut short.

/** Makes a candidate's worktree, branch, conversation and evidence the task's own. */
export async function adoptWork(
  { job, repository }: Task,
  winner: Job,
  terminals: TerminalRegistry,
): Promise<void> {
  const work = await handOn(repository, { from: winner, to: job }, terminals)
  const { checklist } = winner.task
  job.tick(new Map(checklist.map(({ checked }, index) => [index, checked])))
  const merge = mergeOf(winner.state)
  for (const note of winner.state.notes) {
    if (!job.state.notes.some(({ id }) => id === note.id)) job.dispatch({ type: 'noteAdded', note })
    winner.dispatch({ type: 'noteWithdrawn', id: note.id })
  }
  const isFinished = merge !== null && job.state.notes.length === 0
  job.dispatch({
    type: 'workReceived',
    work: {
      ...work,
      next: isFinished ? { step: 'gate', override: merge.override } : work.next,
      agent: { ...work.agent, handedTo: work.agent.handedTo ?? winner.entrant?.agent ?? null },
    },
  })
}

/** Keeps whatever work the task has as a candidate of an earlier round, which leaves the task free for another's. */
export async function giveUpWork(
  { job, repository }: Task,
  terminals: TerminalRegistry,
): Promise<void> {
  const { worktree, contest } = job.state
  const known = contest?.candidates ?? []
  const source = known.find(({ number }) => job.sideJob(number).isAdopted)
  if (!source && !worktree.exists && !worktree.removal) return

  const numbers = known.map(({ number }) => number)
  const candidate = source ?? {
    ...{ agent: null, model: null, isInPlay: false },
    number: numbers.includes(0) ? Math.max(...numbers) + 1 : 0,
    base: job.place.base,
  }
  const holder = job.sideJob(candidate.number)
  const work = await handOn(repository, { from: job, to: holder }, terminals)
  const items = job.task.checklist.flatMap(({ checked, text }) => (checked ? text : []))
  holder.dispatch({ type: 'workReceived', work })
  holder.dispatch({ type: 'ticked', items })
  job.dispatch({ type: 'workGivenUp', candidate, home: emptyHome(job.id, known.length) })
}

async function handOn(
  repository: Checkout,
  { from, to }: { from: Job; to: Job },
  terminals: TerminalRegistry,
): Promise<Work> {
  // A tab saves what it shows in its job's folder, and the next one opens with that.
  const isStale = ({ change, task, kind }: ReturnType<TerminalRegistry['list']>[number]) =>
    change === from.group.name && [from.id, to.id].includes(task ?? '') && kind !== 'shell'
  await Promise.all(
    terminals
      .list()
      .filter(isStale)
      .map(({ id }) => terminals.close(id)),
  )

  const { branch: wanted } = to.group.placeOf(to.id)
  const { branch: current } = from.place
  const [own, other] = await Promise.all(
    [current, wanted].map((name) => readBranch(repository, name)),
  )
  if (own && !other) await git(repository, ['branch', '--move', '--', current, wanted])
  const { worktree } = from.state
  const branch = own && other ? current : wanted
  return {
    ...workOf(from.state),
    home: from.home,
    worktree: {
      ...worktree,
      wasRestored: false,
      branch: branch === wanted ? null : branch,
      removal: worktree.removal && { ...worktree.removal, branch },
    },
  }
}
