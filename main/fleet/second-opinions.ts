import { msg } from '#contract/message'
import type { Entrant, SuppliedTest } from '#contract/second-opinions'
import { consentItems, type Caller } from '../apply/consent'
import type { Preflight } from '../apply/preflight'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import { dropTests, readSupplied, supply } from '../gate/sealed/edit'
import type { Config } from '../specs/config/model'
import { badInput, refusal } from '../system/problem'
import { agentsIn, assignmentOf, assignPrompt, knownAgent } from '../tasks/assignment'
import type { Job } from '../tasks/job'
import {
  areSealedTestsMerged,
  candidatesInPlay,
  isContested,
  isTesterDue,
} from '../tasks/second-opinions'
import { assertOffered } from './launch-choices'
import { noteAdded } from './notes'

/** What a person decides about a task's candidates and its sealed tests. */
export class SecondOpinions {
  constructor(
    private readonly services: Pick<RunServices, 'settings' | 'approvals'>,
    private readonly preflight: Preflight,
    private readonly runs: Runs,
  ) {}

  async startContest(
    { owner: job }: Job,
    { entrants: requested, note }: { entrants: Entrant[]; note: string },
    caller: Caller,
  ): Promise<void> {
    const { config } = this.services.settings
    assertUnmerged(job)
    if (this.runs.includes(job))
      throw refusal(msg('task.underWay', { task: job.id }), msg('task.waitOrStop'))
    if (!job.place.ownsBranch || job.place.isGuest) throw refusal(msg('contest.needsBranches'))
    const entrants = checkedEntrants(requested, config)
    const assignments = entrants.map(({ agent }) =>
      agent ? assignPrompt(config, agent, false) : assignmentOf(job, config),
    )
    this.services.approvals.require(
      consentItems(config, { tasks: [] }, agentsIn(assignments)),
      caller,
    )
    await this.preflight.assertReady(assignments, caller)
    const notes = note.trim() ? [noteAdded(note.trim(), { isRework: true })] : []
    await this.runs.runJob(job, caller, {
      events: [{ type: 'contestRequested', entrants }, ...notes],
    })
  }

  async pick({ owner: job }: Job, candidate: number, caller: Caller): Promise<void> {
    const numbers = job.state.contest?.candidates.map(({ number }) => number) ?? []
    if (numbers.length === 0) throw refusal(msg('contest.none', { task: job.id }))
    if (!numbers.includes(candidate))
      throw badInput({
        message: msg('contest.noCandidate', { task: job.id, number: candidate }),
        remedy: msg('text.nameOneOf', { names: numbers.sort((a, b) => a - b).map(String) }),
      })
    assertUnmerged(job)
    const chosen = job.sideJob(candidate)
    if (chosen.isAdopted) throw refusal(msg('contest.alreadyPicked', { number: candidate }))
    await this.runs.runJob(job, caller, {
      events: [{ type: 'picked', pick: { candidate, by: 'user' } }],
      // An open contest hears of it by itself.
      restart: job.state.contest?.picked !== null,
    })
  }

  setSealed({ owner: job }: Job, enabled: boolean, caller: Caller): Promise<void> {
    assertSealable(job)
    job.dispatch({ type: 'sealedTestsSet', enabled })
    const tester = job.sideJob('tests')
    this.runs.steer(job.group, (run) => {
      if (!enabled) run.stopTask(tester.id)
      else if (run.isWorkingOn(job.id) && isTesterDue(job, this.services.settings.config))
        run.request(tester.id)
    })
    return enabled ? Promise.resolve() : this.judgeAgain(job, caller)
  }

  put({ owner: job }: Job, tests: SuppliedTest[], by: string, caller: Caller): Promise<void> {
    assertSealable(job)
    supply(job, readSupplied(tests), by)
    return this.judgeAgain(job, caller)
  }

  async drop(
    { owner: job }: Job,
    names: string[],
    decision: { by: string; why: string },
    caller: Caller,
  ): Promise<void> {
    assertSealable(job)
    await dropTests(job, names, decision)
    await this.judgeAgain(job, caller)
  }

  async correct({ owner: job }: Job, note: string, caller: Caller): Promise<void> {
    assertSealable(job)
    const tester = job.sideJob('tests')
    if (tester.state.agent.starts === 0)
      throw refusal(msg('sealed.noTester'), msg('sealed.noTester.remedy'))
    this.preflight.assertRunnable(job.group, caller)
    tester.dispatch(noteAdded(note, { isRework: true }))
    if (this.runs.includes(job)) this.runs.steer(job.group, (run) => run.request(tester.id))
    await this.judgeAgain(job, caller)
  }

  /** Work that stopped at the sealed tests goes through the gate again, and needs no agent for that. */
  private async judgeAgain(job: Job, caller: Caller): Promise<void> {
    for (const each of isContested(job) ? candidatesInPlay(job) : [job]) {
      const { phase, evidence, worktree } = each.state
      const wasStopped =
        phase.kind === 'failed' &&
        (phase.reason.code === 'no_sealed_tests' ||
          evidence.rounds
            .at(-1)
            ?.proofs.some(({ name, outcome }) => name === 'sealed_tests' && outcome === 'failed'))
      if (wasStopped && !worktree.removal && !this.runs.includes(each))
        await this.runs.runJob(each, caller, { events: [{ type: 'checkRequested' }] })
    }
  }
}

/**
 * The candidates, with names as the configuration spells them. Throws for an agent or a model that
 * is not available.
 */
export function checkedEntrants(entrants: Entrant[], config: Config, usual?: string): Entrant[] {
  return entrants.map(({ agent: requested, model }) => {
    const agent =
      requested === null ? model && (usual ?? config.agent.name) : knownAgent(config, requested)
    assertOffered({ model: model ?? undefined }, assignPrompt(config, agent, false), config)
    return { agent, model }
  })
}

function assertUnmerged({ id, destination, task }: Job): void {
  if (destination.kind === 'shared' && task.status === 'completed')
    throw refusal(msg('steer.alreadyMerged', { task: id }))
}

function assertSealable(job: Job): void {
  if (job.task.status === 'completed' || areSealedTestsMerged(job))
    throw refusal(msg('sealed.tooLate', { task: job.id }), msg('sealed.tooLate.remedy'))
}
