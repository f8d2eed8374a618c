import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { msg } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import { AgentEnded } from '../../agents/agent-runner'
import type { SealedFinding, SealedTerms } from '../../gate/proofs/sealed-tests'
import { dropTests } from '../../gate/sealed/edit'
import { requirementsOf, scenarioTitles } from '../../gate/sealed/scenarios'
import { digestOf, readSealed, writeInto } from '../../gate/sealed/store'
import type { Config } from '../../specs/config/model'
import { ProblemError } from '../../system/problem'
import { reason } from '../../system/reason'
import { oneLine, shortened } from '../../system/text'
import { isBriefOutdated } from '../../tasks/briefed'
import type { Job } from '../../tasks/job'
import { hasSealedTests } from '../../tasks/second-opinions'
import type { AttemptServices, AttemptContext } from './context'

/** The brief tells the agent to start a line like this. */
const DISPUTE = /^[\s>*_`#-]{0,8}(?:dispute|异议)[*_`]*\s?[:：][*_`]*\s*([^]*)/im
/** An agent that disputes more often than this needs a person. */
const MAX_RULINGS = 2
const TASK_EDITED = 'The task was edited after its tests were written.'

export function objectionIn(message: string): string | undefined {
  return DISPUTE.exec(message)?.[1]
}

/** What an implementer's round does about sealed tests: waits for them, opens them once they pass, and hears a dispute. */
export class SealedGate {
  constructor(
    private readonly services: Pick<AttemptServices, 'settings' | 'checks'>,
    private readonly context: AttemptContext,
  ) {}

  /** Undefined for a task that has none. Throws if the tester ended without any. */
  async terms(config: Config, signal: AbortSignal): Promise<SealedTerms | undefined> {
    const { job, repository, progress, sides } = this.context
    if (!hasSealedTests(job, config)) return undefined
    const tester = job.owner.sideJob('tests')
    while (sides.includes(tester) || this.recallIfEdited(tester)) {
      progress.report({ state: 'reviewing', reason: reason('waits_for_tests') })
      await this.context.idle(() => sides.settled([tester], signal))
    }
    // The user may have switched them off meanwhile.
    if (!hasSealedTests(job, config)) return undefined

    const { tests } = job.owner.state.sealed
    const { phase, agent } = tester.state
    if (!tests && phase.kind !== 'done') {
      const why = 'reason' in phase ? shortened(phase.reason.text) : msg('reason.stopped')
      throw new AgentEnded('gave_up', reason('no_sealed_tests', { why }))
    }
    return {
      files: readSealed(job),
      opened: job.parent ? [] : (tests?.opened.map(({ path }) => path) ?? []),
      dropped: job.owner.state.sealed.changes.filter(({ what }) => what === 'dropped').length,
      titles: scenarioTitles(repository.folder, job),
      logFolder: this.services.checks.sealedLogFolder,
      lack: tests
        ? msg('proof.sealed.dropped')
        : msg('proof.sealed.none', { why: oneLine(agent.lastMessage) }),
    }
  }

  /** Adds tests that have passed to the work, and gives whether it has to be committed again. Only a pick opens a candidate's. */
  async open({ placed }: SealedFinding): Promise<boolean> {
    const { job, worktree } = this.context
    const { tests } = job.state.sealed
    if (job.parent || !tests) return false
    const { folder } = worktree.checkout
    // Once they are in the work, a formatter or the agent may tidy them. The originals still have to pass.
    const opened = [...placed].map(([file, { content }]) => ({ path: file, id: digestOf(content) }))
    const exists = (file: string) => fs.existsSync(path.join(folder, file))
    const due = opened
      .filter(
        (each) => !exists(each.path) || !tests.opened.some((was) => isDeepStrictEqual(was, each)),
      )
      .map((each) => each.path)
    if (due.length === 0) return false
    if (due.some(exists)) await worktree.snapshots.take('turn')
    // After a crash halfway, they must be known as sealed files, and as ones that are still to be written.
    const begun = opened.map((each) => (due.includes(each.path) ? { ...each, id: null } : each))
    job.dispatch({ type: 'sealed', tests: { ...tests, opened: begun } })
    writeInto(folder, new Map([...placed].filter(([file]) => due.includes(file))))
    job.dispatch({ type: 'sealed', tests: { ...tests, opened } })
    return true
  }

  /**
   * Has an objection to failing tests decided. `again` means that the tests have changed, `stands` that the
   * agent must meet them, and a reason that a person has to decide. Undefined if the agent made none.
   */
  async hearDispute(signal: AbortSignal): Promise<'again' | 'stands' | Reason | undefined> {
    const { job, repository, supervisor } = this.context
    const { lastMessage, isDisputeHeard } = job.state.agent
    const objection = isDisputeHeard ? undefined : objectionIn(lastMessage)
    if (objection === undefined) return undefined
    const forPerson = reason('disputed', { why: oneLine(objection, 1000) })
    const earlier = job.state.evidence.reviews.filter(({ subject }) => subject === 'dispute')
    const failing = job.state.sealed.results.filter(({ outcome }) => outcome === 'failed')
    const ruling =
      earlier.length >= MAX_RULINGS || earlier.at(-1)?.verdict === 'refused'
        ? undefined
        : await supervisor.rule(
            {
              ...{ objection, failing, task: job.task, files: readSealed(job) },
              requirements: requirementsOf(repository.folder, job),
            },
            signal,
          )
    signal.throwIfAborted()
    job.dispatch({ type: 'disputeHeard' })
    if (ruling?.decision === 'keep') return 'stands'

    // Only what fails can be in dispute.
    const names = ruling?.tests.filter((name) => failing.some((test) => test.name === name)) ?? []
    const decision = { by: inEnglish(msg('proof.supervisor')), why: ruling?.reason ?? '' }
    const tester = job.owner.sideJob('tests')
    // What the user wrote is theirs to change.
    const isTesters = [...readSealed(job).values()].every(({ by }) => by === 'tester')
    if (ruling?.decision === 'correct' && isTesters) {
      this.recall(
        tester,
        `The supervisor found a test wrong. ${names.join('; ')}\n\n${ruling.reason}`,
      )
      return 'again'
    }
    if (ruling?.decision !== 'drop' || names.length === 0 || !isTesters) return forPerson
    return dropTests(job, names, decision).then(
      () => 'again' as const,
      (error: unknown) => {
        if (error instanceof ProblemError) return forPerson
        throw error
      },
    )
  }

  /** Tests of the old text would refuse work that follows the new one. Merged tests are the project's own. */
  private recallIfEdited(tester: Job): boolean {
    const isSealed =
      tester.state.phase.kind === 'done' && !tester.owner.state.sealed.tests?.isMerged
    if (!isSealed || !isBriefOutdated(tester)) return false
    this.recall(tester, TASK_EDITED)
    return true
  }

  private recall(tester: Job, text: string): void {
    tester.dispatch({ type: 'noteAdded', note: { id: randomUUID(), text, isRework: true } })
    this.context.sides.request([tester])
  }
}
