import type { CheckRun, Doubt, Override, Proof, Round } from '#contract/evidence'
import { msg } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import { SET_UP } from '../../gate/checks'
import {
  describeCheck,
  doubted,
  mergeConflict,
  neverSettles,
  type Failure,
} from '../../gate/failures'
import { judge, withApprovals, type Judgement } from '../../gate/judge'
import { measure } from '../../gate/measure'
import type { PinnedGate } from '../../gate/pinned-gate'
import { failuresOf } from '../../gate/proofs/checks-pass'
import { failedFinding } from '../../gate/proofs/proof'
import { scoreTask } from '../../gate/score'
import { definitionDigest } from '../../gate/verdict'
import { readCommit, readHead, type Commit } from '../../git/commit'
import type { Lock } from '../../locks/lock'
import { PendingMerge } from '../../merge/pending-merge'
import type { MergeRequest } from '../../merge/queue'
import type { MergeTrain } from '../../merge/train'
import type { Config } from '../../specs/config/model'
import type { Task } from '../../specs/plan/model'
import { refusal } from '../../system/problem'
import { reason } from '../../system/reason'
import { isBriefOutdated } from '../../tasks/briefed'
import { commitWork, type Committed } from './commit-work'
import type { AttemptServices, AttemptContext } from './context'
import { SealedGate } from './sealed-gate'
import { ownWork, submit, trialFor, type GateContext, type Work } from './submission'

/** One for a formatter, and one for a Git hook that formats again. */
const MAX_REWRITES = 2
const TEST_STANDS =
  'The supervisor has looked at your dispute, and found that the tests follow from the task.'

interface RoundInput {
  task: Task
  config: Config
  gate: PinnedGate
  train: MergeTrain
  lock: Lock
  isUrgent: () => boolean
  /** Sets aside the whole gate, or only the supervisor. */
  override: Override | null
  /** The agent gets no further round, so a doubt cannot go back to it. */
  isLast: boolean
  signal: AbortSignal
}

export type RoundResult =
  | { kind: 'merged' }
  /** The task was edited, so the work goes back to its agent. That is not a round. */
  | { kind: 'edited' }
  | {
      kind: 'failed'
      failures: Failure[]
      /** A refusal in review spends none of the gate's rounds. */
      isRefusal?: boolean
      /** Set where the work must not go back to its agent, because a person has to decide. */
      forPerson?: Reason
    }

/** One round: the worktree commits the work, the gate judges it, and the queue merges it. This records what came of it. */
export class GateRound {
  private readonly gateContext: GateContext
  private readonly skipsGate: boolean
  private readonly pendingMerge: PendingMerge
  private readonly sealed: SealedGate
  private runs: CheckRun[] = []
  private proofs: Proof[] = []

  constructor(
    private readonly services: Pick<AttemptServices, 'settings' | 'checks' | 'clock'>,
    private readonly context: AttemptContext,
    private input: RoundInput,
  ) {
    const { job, repository } = context
    const { gate, signal, isUrgent } = input
    this.pendingMerge = new PendingMerge(input.train)
    this.sealed = new SealedGate(services, context)
    this.gateContext = {
      isUrgent,
      job,
      repository,
      gate,
      signal,
      checks: services.checks,
      report: (why) => this.report(why),
    }
    this.skipsGate = input.override?.of === 'gate'
  }

  async run(): Promise<RoundResult> {
    // A pause changes the train's order.
    const subscription = this.context.progress.onDidWake(() => this.input.train.wake())
    try {
      return await this.commitAndJudge(0)
    } finally {
      subscription.dispose()
      await this.pendingMerge.leave()
    }
  }

  private async commitAndJudge(rewrites: number): Promise<RoundResult> {
    const { job, worktree } = this.context
    this.report(reason('scoring'))
    const { gate, signal } = this.input
    const config = { ...this.input.config, gate: gate.stricter(this.input.config.gate) }
    const committed = await commitWork(this.context, {
      config,
      signal,
      allowsHugeFiles: this.skipsGate,
    })
    if ('faults' in committed) {
      await worktree.snapshots.take('turn', job.state.agent.lastMessage)
      return this.failProof(await readHead(worktree.checkout), 'sound', committed.faults)
    }

    const work = await this.readWork(committed)
    if (this.skipsGate) return this.merge(work.head)
    const sealed = await this.sealed.terms(config, signal)
    // Tests that are still sealed will change the commit, so it does not board the train yet.
    const { submission, terms } = await submit(this.gateContext, work, this.input, async () =>
      sealed?.opened.length === 0
        ? undefined
        : this.pendingMerge.check(this.requestFor(work.head, this.input)),
    )
    const judgement = await judge(submission, { ...terms, sealed, added: committed.added })
    this.input.signal.throwIfAborted()
    if (this.isEdited) return { kind: 'edited' }
    this.runs = judgement.runs
    this.proofs = judgement.proofs

    if (judgement.rewritten) {
      if (rewrites === MAX_REWRITES) return this.failProof(work.head, 'checks', [neverSettles()])
      await this.pendingMerge.leave()
      await worktree.adopt(judgement.rewritten)
      return this.commitAndJudge(rewrites + 1)
    }
    const settled = await this.settleSealed(work, judgement)
    if (settled === 'again') {
      await this.pendingMerge.leave()
      return this.commitAndJudge(0)
    }
    return settled ?? (await this.decide(work, judgement)) ?? this.merge(work.head)
  }

  /** `again` if the work or its sealed tests have changed. Undefined if the round goes on as any other. */
  private async settleSealed(
    { head }: Work,
    { sealed, failures, doubts }: Judgement,
  ): Promise<RoundResult | 'again' | undefined> {
    if (!sealed) return undefined
    this.context.job.dispatch({ type: 'sealedTestsRan', results: sealed.tests })
    if (sealed.outcome !== 'failed') {
      // Work that is about to go back to its agent must not show it the tests.
      const goesBack = failures.length > 0 || doubts.some((each) => this.isForAgent(each))
      return !goesBack && (await this.sealed.open(sealed)) ? 'again' : undefined
    }
    await this.pendingMerge.leave()
    const ruling = await this.sealed.hearDispute(this.input.signal)
    if (ruling === undefined || ruling === 'again') return ruling
    if (ruling !== 'stands') return { ...this.fail(head, failures), forPerson: ruling }
    const stands = (failure: Failure) =>
      failure.isSealed ? { ...failure, detail: `${TEST_STANDS}\n\n${failure.detail}` } : failure
    return { ...this.fail(head, failures.map(stands)), isRefusal: true }
  }

  private isForAgent(doubt: Doubt): boolean {
    return !this.input.isLast && !this.wasSentBack(doubt)
  }

  private async readWork({ head, base, files }: Committed): Promise<Work> {
    const { job, worktree } = this.context
    const { checkout, snapshots } = worktree

    const range = { base, head: head.id }
    const [baseCommit] = await Promise.all([
      readCommit(this.context.repository, base),
      snapshots.takeCommit(head.id, {
        cause: 'turn',
        note: job.state.agent.lastMessage,
        isClean: true,
      }),
    ])
    const work = { head, base: baseCommit, files }
    const own = await ownWork(this.gateContext, work)
    job.dispatch({ type: 'measured', ...(await measure(checkout, range, own.files, this.input)) })
    return { ...work, own }
  }

  /** Undefined lets the work through. The supervisor costs money, so it sees only work that has no failure. */
  private async decide(
    { head, base, own }: Work,
    { failures, doubts }: Judgement,
  ): Promise<RoundResult | undefined> {
    const { job, supervisor } = this.context
    const { override, signal } = this.input
    const inDoubt = doubts.map(doubted)
    // Those behind it must not wait for work that goes back, or for a review.
    if (failures.length + doubts.length > 0 || supervisor.isOn) await this.pendingMerge.leave()
    const hanging = await this.hangingOnBase(base)
    if (hanging) return { ...this.fail(head, failures), forPerson: hanging }
    if (failures.length > 0 || doubts.some((each) => this.isForAgent(each)))
      return this.fail(head, [...failures, ...inDoubt])

    const why = this.proofs.filter(({ outcome }) => outcome === 'in_doubt').map(({ text }) => text)
    const toPerson = () => ({ ...this.fail(head, inDoubt), forPerson: reason('in_doubt', { why }) })
    // Only a person can let a check or one side of a merge go, or take comments for the work.
    if (doubts.some(({ proof }) => ['checks', 'both_sides', 'work'].includes(proof)))
      return toPerson()
    if (override) return doubts.length > 0 ? toPerson() : undefined

    await this.checkpoint()
    const { refusal, approval } = await supervisor.judge(
      { base: own.base.id, head: head.id },
      { checks: this.runs, doubts, logFolder: this.services.checks.logFolder },
      signal,
    )
    if (refusal)
      return { ...this.fail(head, [refusal.failure]), isRefusal: true, forPerson: refusal.deadlock }
    if (doubts.length === 0) return undefined
    if (!approval) return toPerson()

    const decision = {
      by: inEnglish(msg('proof.supervisor')),
      at: approval.at,
      why: inEnglish(approval.feedback),
    }
    const approvals = doubts.map(({ id }) => ({ doubt: id, ...decision }))
    job.dispatch({ type: 'approved', approvals, isLast: false })
    this.proofs = this.proofs.map((proof) => withApprovals(proof, job.state.approvals))
    return undefined
  }

  /** No round of an agent's will end a check that hangs without its work too, as one in watch mode does. */
  private async hangingOnBase(base: Commit): Promise<Reason | undefined> {
    const run = this.runs.find(({ outcome, name }) => outcome === 'timeout' && name !== SET_UP)
    if (!run) return undefined
    const [result] = await this.services.checks.run({
      ...trialFor(this.gateContext, this.input.config),
      ...({ commit: base, tree: 'base', reuse: 'any', trustsFailure: true } as const),
      checks: [{ name: run.name, command: run.command }],
    })
    if (result?.run.outcome !== 'timeout') return undefined
    return {
      code: 'gate_failed',
      text: msg('reason.hangsOnBase', { what: describeCheck(run) }),
    }
  }

  /** Whether the agent has heard of a doubt of this proof since the task last passed. */
  private wasSentBack({ proof }: Doubt): boolean {
    const { rounds } = this.context.job.state.evidence
    const since = rounds.slice(rounds.findLastIndex(({ failures }) => failures.length === 0) + 1)
    return (
      proof === 'checks' ||
      since.some(({ proofs }) =>
        proofs.some(({ name, outcome }) => name === proof && outcome === 'in_doubt'),
      )
    )
  }

  private requestFor(head: Commit, { task, config }: { task: Task; config: Config }): MergeRequest {
    const { job, repository, progress } = this.context
    const { lock, override, gate } = this.input
    return {
      ...{ job, task, repository, head, override },
      shared: lock.shared,
      trial: trialFor(this.gateContext, { ...config, gate: gate.stricter(config.gate) }),
      // One whose task has changed must not merge either, and finds out why when it is let off.
      isPaused: () =>
        progress.isPaused || this.isEdited || this.hasNewItems(job.group.find(job.id) ?? task),
      report: (why) => this.report(why),
      beforeAdvance: (commit, runs) => this.recordIntent(head, commit, runs),
    }
  }

  private async merge(head: Commit): Promise<RoundResult> {
    const { job, worktree, progress } = this.context
    const { signal } = this.input
    const { checks } = this.services
    for (;;) {
      // Checks can take minutes, and a pause during them must keep the work from being merged.
      const { task, config } = await this.checkpoint()
      if (this.isEdited) return { kind: 'edited' }
      if (this.hasNewItems(task)) {
        await this.pendingMerge.leave()
        this.input = { ...this.input, task }
        return this.commitAndJudge(0)
      }
      const result = await this.pendingMerge.merge(this.requestFor(head, { task, config }))
      if (result.kind === 'merged') return result
      if (result.kind === 'checked_out')
        await progress.waitForRetry(
          reason('branch_checked_out', { branch: job.group.branch, folder: result.folder }),
          signal,
        )
      if (result.kind === 'paused' || result.kind === 'checked_out') continue

      signal.throwIfAborted()
      const caught = await worktree.catchUp()
      const files = result.kind === 'conflict' && caught.length === 0 ? result.files : caught
      const conflicts = files.length > 0 ? [mergeConflict(files)] : []
      if (result.kind === 'conflict') return this.failProof(head, 'sound', conflicts)
      this.runs = this.with(result.results.map(({ run }) => run))
      const failures = failuresOf(result.results, { task, config, logFolder: checks.logFolder })
      return this.failProof(head, 'checks', [...failures, ...conflicts])
    }
  }

  /** A person who accepts the work has read the task as it is. */
  private get isEdited(): boolean {
    return !this.input.override && isBriefOutdated(this.context.job)
  }

  /** Whether the plan has gained an open item since the work was judged. */
  private hasNewItems(now: Task): boolean {
    const judged = new Set(this.input.task.checklist.map(({ text }) => text))
    const added = now.checklist.filter(({ text }) => !judged.has(text))
    return !this.skipsGate && added.some(({ checked, skipped }) => !checked && !skipped)
  }

  private recordIntent(head: Commit, commit: string, runs: CheckRun[]): void {
    const { lock, override, signal } = this.input
    signal.throwIfAborted()
    const loss = lock.confirm()
    if (loss) throw refusal(loss.text)
    // Accepting proves nothing, so it is not a round, and the last real one stays on show.
    const round = this.skipsGate ? null : { ...this.describe(head, []), checks: this.with(runs) }
    this.context.job.dispatch({
      type: 'merging',
      merge: { commit, head: head.id, override },
      round,
    })
  }

  /** A result that the merge train took from the store is the gate's own, and is listed once. */
  private with(runs: CheckRun[]): CheckRun[] {
    return [...this.runs, ...runs.filter(({ id }) => !this.runs.some((run) => run.id === id))]
  }

  private failProof(head: Commit, name: Proof['name'], failures: Failure[]) {
    const { text, outcome } = failedFinding(name, failures)
    const failed = { name, text, outcome, doubts: [], runs: [] }
    const isKnown = this.proofs.some((proof) => proof.name === name)
    this.proofs = isKnown
      ? this.proofs.map((proof) => (proof.name === name ? failed : proof))
      : [...this.proofs, failed]
    return this.fail(head, failures)
  }

  private fail(head: Commit, failures: Failure[]) {
    this.input.signal.throwIfAborted()
    this.context.job.dispatch({ type: 'roundFailed', round: this.describe(head, failures) })
    return { kind: 'failed', failures } as const
  }

  private describe(head: Commit, failures: Failure[]): Round {
    const { task, config } = this.input
    return {
      at: new Date(this.services.clock.now()).toISOString(),
      commit: head.id,
      score: scoreTask(task.checklist, config.scoring).total,
      checks: this.runs,
      failures: failures.map(({ summary }) => summary),
      proofs: this.proofs,
      definition: definitionDigest(task, config),
    }
  }

  private checkpoint() {
    return this.context.progress.checkpoint(this.services.settings, this.input.signal)
  }

  private report(why: Reason): void {
    this.context.progress.report({ state: 'reviewing', reason: why })
  }
}
