import { randomUUID } from 'node:crypto'
import { joined, msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { Comparison } from '#contract/second-opinions'
import { compareCandidates } from '../../gate/contest/compare'
import type { PinnedGate } from '../../gate/pinned-gate'
import type { Checkout } from '../../git/core'
import { readTip } from '../../merge/queue'
import { until } from '../../system/async'
import { DisposableStore } from '../../system/lifecycle'
import { reason } from '../../system/reason'
import { shortened } from '../../system/text'
import type { Job } from '../../tasks/job'
import { endLeftovers } from '../../tasks/processes'
import { isFromUser } from '../../tasks/reduce'
import { candidatesInPlay, dueEntrants } from '../../tasks/second-opinions'
import { mergeOf } from '../../tasks/state'
import type { SideJobs } from '../side-jobs'
import { adoptWork, giveUpWork } from './adoption'
import type { AttemptServices } from './context'
import type { Progress } from './progress'
import { trialFor } from './submission'

interface ContestContext {
  job: Job
  repository: Checkout
  gate: PinnedGate
  sides: SideJobs
  progress: Progress
  isUrgent: () => boolean
  signal: AbortSignal
}

export type ContestEnd = { type: 'stopped' | 'failed'; reason: Reason }

/** The first part of a best-of-N task's attempt: its candidates work, are compared, and one's work becomes the task's. */
export class Contest {
  constructor(
    private readonly services: Pick<AttemptServices, 'settings' | 'checks' | 'terminals'>,
    private readonly context: ContestContext,
  ) {}

  /** Enters the candidates if that is still to do, and gives those that should work now. */
  async open(): Promise<Job[]> {
    const { job, sides } = this.context
    const entrants = dueEntrants(job)
    if (entrants) {
      const base = await this.findBase()
      await giveUpWork(this.context, this.services.terminals)
      job.dispatch({ type: 'contestOpened', base, entrants })
    }
    if (job.state.contest?.picked) return []

    const candidates = this.present
    for (const candidate of candidates.filter(({ id }) => !job.group.states.has(id)))
      for (const text of job.state.feedback.filter(isFromUser))
        candidate.dispatch({ type: 'feedbackGiven', text })
    // Running the task again retries its candidates only if all have failed, and the user has not asked for one.
    const retries = candidates.every(hasFailed) && !candidates.some((each) => sides.includes(each))
    return candidates.filter((each) => !mergeOf(each.state) && (retries || !hasFailed(each)))
  }

  /** Undefined once the task has a candidate's work, and can go on as any other. */
  async decide(): Promise<ContestEnd | undefined> {
    const { job, sides, signal } = this.context
    const store = new DisposableStore()
    store.add(sides.onDidChange(() => this.reportTally()))
    store.add(
      job.onDidDispatch(({ type }) => {
        if (type === 'noteAdded') this.passNotesOn()
        if (type === 'picked') sides.notify()
      }),
    )
    try {
      this.passNotesOn()
      while (!this.picked) {
        this.reportTally()
        await until(sides.onDidChange, () => this.picked ?? (!this.isBusy || undefined), signal)
        const end = this.picked ? undefined : await this.judge()
        if (end && !this.picked && !this.isBusy) return end
      }
    } finally {
      store.dispose()
    }
    await this.close(this.picked)
    return undefined
  }

  private get picked(): Job | undefined {
    const { job } = this.context
    const pick = job.state.contest?.picked
    return pick ? job.sideJob(pick.candidate) : undefined
  }

  private get present(): Job[] {
    return candidatesInPlay(this.context.job).filter(({ state }) => !state.worktree.removal)
  }

  private get isBusy(): boolean {
    return candidatesInPlay(this.context.job).some((each) => this.context.sides.includes(each))
  }

  private async findBase(): Promise<string> {
    const { job, repository } = this.context
    if (job.destination.kind === 'own') return job.state.lastMerge?.head ?? job.place.base
    return (await readTip(repository, job.group.branch)).commit
  }

  /** What the user tells the task, every candidate hears. */
  private passNotesOn(): void {
    const { job, sides } = this.context
    const { notes } = job.state
    if (notes.length === 0 || this.picked) return
    for (const candidate of this.present)
      for (const note of notes)
        candidate.dispatch({ type: 'noteAdded', note: { ...note, id: randomUUID() } })
    job.dispatch({ type: 'notesDelivered', count: notes.length })
    sides.request(this.present.filter((each) => !sides.includes(each)))
  }

  private reportTally(): void {
    if (!this.isBusy) return
    const candidates = candidatesInPlay(this.context.job)
    const passed = candidates.filter(({ state }) => mergeOf(state)).length
    this.context.progress.report({
      state: 'running',
      reason: reason('competing', { passed, total: candidates.length }),
    })
  }

  /** Picks where the evidence allows it. Undefined also if a candidate went back to work meanwhile. */
  private async judge(): Promise<ContestEnd | undefined> {
    const { job, sides, signal } = this.context
    const passed = this.present.filter(({ state }) => mergeOf(state))
    if (passed.length === 0) return this.withoutWinner()

    const overtaken = new AbortController()
    const watch = sides.onDidChange(() => (this.picked || this.isBusy) && overtaken.abort())
    try {
      const comparison = await this.compare(passed, AbortSignal.any([signal, overtaken.signal]))
      if (overtaken.signal.aborted) return undefined
      job.dispatch({ type: 'compared', comparison })
      const { recommended: candidate, why } = comparison
      if (candidate === null || job.destination.kind === 'own')
        return { type: 'stopped', reason: reason('awaits_pick', { why }) }
      job.dispatch({ type: 'picked', pick: { candidate, by: 'tests' } })
    } catch (error) {
      if (signal.aborted || !overtaken.signal.aborted) throw error
    } finally {
      watch.dispose()
    }
    return undefined
  }

  private async compare(passed: Job[], signal: AbortSignal): Promise<Comparison> {
    const { job, repository, gate, progress, isUrgent } = this.context
    const { settings, checks } = this.services
    const { task, config: current } = await progress.checkpoint(settings, signal)
    progress.report({ state: 'reviewing', reason: reason('comparing') })
    const { config, checks: list } = gate.rulesFor(task, [], current)
    const trial = trialFor(
      { job, repository, checks, gate, signal, isUrgent, report: () => undefined },
      config,
    )
    return compareCandidates(
      {
        repository,
        checks: list,
        logFolder: checks.logFolder,
        run: (commit, some, options) =>
          checks.run({ ...trial, ...options, commit, checks: some, tree: 'task' }),
      },
      passed.map(({ side, state, place }) => ({
        candidate: Number(side),
        base: place.base,
        head: mergeOf(state)?.head ?? '',
      })),
    )
  }

  private withoutWinner(): ContestEnd {
    const reasons = this.present.flatMap(({ side, state: { phase } }) =>
      phase.kind === 'failed'
        ? msg('text.labelled', {
            label: msg('contest.candidate', { number: side ?? '' }),
            value: shortened(phase.reason.text, 200),
          })
        : [],
    )
    if (reasons.length < this.present.length) return { type: 'stopped', reason: reason('stopped') }
    return { type: 'failed', reason: reason('none_passed', { why: joined(reasons, 'clauses') }) }
  }

  private async close(winner: Job): Promise<void> {
    const { job, sides, progress } = this.context
    const candidates = job.sides.filter(({ isTester }) => !isTester)
    progress.report({ state: 'starting', reason: reason('preparing') })
    sides.stop(candidates)
    await sides.settled(candidates)
    await Promise.all(candidates.map(endLeftovers))
    await giveUpWork(this.context, this.services.terminals)
    await adoptWork(this.context, winner, this.services.terminals)
  }
}

function hasFailed({ state }: Job): boolean {
  return state.phase.kind === 'failed' && state.notes.length === 0
}
