import type { Fleet as FleetView } from '#contract/fleet'
import type { Result } from '#contract/requests'
import { addUsage } from '../agents/usage'
import type { Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import { skipsPermissions } from '../specs/config/model'
import { Coalescer } from '../system/async'
import { userEnvironment } from '../system/environment'
import { Emitter, type Disposable } from '../system/lifecycle'
import { problemsOf } from '../system/problem'
import { reason } from '../system/reason'
import type { ChangeRegistry } from '../tasks/change/change-registry'
import type { Job, JobGroup } from '../tasks/job'
import { endLeftovers } from '../tasks/processes'
import { typicalCost } from '../tasks/second-opinions'
import { totalUsage } from '../tasks/state'
import { trashLanded, trashSides } from './auto-trash'
import { stopServer } from './dev-server'
import { applyRetention } from './retention'
import type { Roster } from './roster'
import { DAY_MS, Trash } from './trash'

type FleetServices = Omit<RunServices, 'checks' | 'links'>

/** What works on all of a project's jobs at once, planned or spawned. */
export class Fleet implements Disposable {
  readonly trash: Trash
  /** The pass that applies the retention, which an ending engine waits for. */
  tidying: Promise<void> = Promise.resolve()
  private clearings = 0
  private readonly sideClearings = new WeakMap<JobGroup, Promise<void>>()
  private readonly cleared = new Emitter()
  readonly onDidClear = this.cleared.event
  private readonly daily = new Coalescer(() => void this.tidy(), DAY_MS)

  constructor(
    private readonly services: FleetServices,
    private readonly runs: Runs,
    private readonly roster: Roster,
    private readonly changes: ChangeRegistry,
  ) {
    this.trash = new Trash(services, runs, roster)
    void this.tidy()
  }

  /** Every group that has run here, those that have been archived, deleted or trashed since included. */
  get groups(): JobGroup[] {
    return [...this.changes.all, ...this.roster.all]
  }

  /** Whether a delivered plan's worktrees are on their way to the trash. The engine stays for that. */
  get isClearing(): boolean {
    return this.clearings > 0
  }

  view(): FleetView {
    const { settings, launcher } = this.services
    const { common, profiles, worktree } = settings.config
    return {
      isPaused: this.runs.isEverythingPaused,
      limitedUntil: launcher.rateLimits.until?.toISOString() ?? null,
      skipsPermissions: [common, ...Object.values(profiles)].some(skipsPermissions),
      hasDevServer: worktree.run !== null,
      typicalCostUsd: typicalCost(this.groups),
      sealsTests: settings.config.gate.sealedTests,
      allowed: launcher.permissions.rules,
      usage: addUsage(
        totalUsage(this.groups.flatMap(({ states }) => states.all)),
        this.roster.otherUsage,
      ),
    }
  }

  async kill(job: Job, { force }: { force: boolean }): Promise<void> {
    this.dismissQuestion(job)
    await Promise.all([this.runs.stopJob(job, { force }), stopServer(this.services, job)])
    if (this.runs.attemptAt(job)) return
    await Promise.all([job, ...job.sides].map(endLeftovers))
    // A job that a crash interrupted is marked as stopped, so that `recover` does not restart it.
    if (job.state.phase.kind === 'active')
      job.dispatch({ type: 'stopped', reason: reason('stopped') })
  }

  /** A question outlasts its agent. Stopping a job that has stopped already takes it out of the inbox. */
  dismissQuestion(job: Job): void {
    if (!this.runs.attemptAt(job)) job.dispatch({ type: 'answered' })
  }

  /** Ends every agent, those that an engine which died has left included. */
  async stopAll(): Promise<void> {
    const { terminals } = this.services
    await this.runs.stopAll(async () => {
      for (const job of this.groups.flatMap(({ recordedJobs }) => recordedJobs))
        await endLeftovers(job)
    })
    const servers = terminals.list().filter(({ kind }) => kind === 'server')
    await Promise.all(servers.map(({ id }) => terminals.close(id)))
  }

  /** Takes up the jobs that were under way, or queued, when their engine died. One that cannot start holds up no other. */
  async recover(caller: Caller): Promise<Result<'fleet.recover'>> {
    const report: Result<'fleet.recover'> = { resumed: [], failed: [] }
    for (const group of [...this.changes.present, ...this.roster.present.toReversed()]) {
      const jobs = group.tasks.map(({ id }) => group.job(id))
      // One that asked a question goes on when it is answered.
      for (const job of jobs.filter(
        (each) => isAbandoned(each) && !each.state.question && !this.runs.includes(each),
      )) {
        try {
          await this.runs.runJob(job, caller)
          report.resumed.push(job.address)
        } catch (error) {
          report.failed.push({ ...job.address, problems: problemsOf(error) })
        }
      }
    }
    return report
  }

  /** A plan's worktrees go once it has landed or been archived. Nobody waits for that. */
  afterDelivery(group: JobGroup, caller: Caller): void {
    if (!group.branchOwner)
      this.clear(() => trashLanded(this.services, this.trash, group.recordedJobs, caller))
  }

  /** The candidates that were not picked go to the trash, and so does the tester of a task that is done. */
  afterAttempt(job: Job, caller: Caller): void {
    if (job.sides.length === 0) return
    this.clear(() => trashSides(this.trash, job, caller))
    this.sideClearings.set(job.group, this.tidying)
  }

  /** That is the last part of a run, so a script that waits for the run finds the repository at rest. */
  async whenSidesCleared(group: JobGroup): Promise<void> {
    await this.sideClearings.get(group)
  }

  private clear(upkeep: () => Promise<void>): void {
    this.clearings++
    this.inBackground(upkeep)
    void this.tidying.then(() => {
      this.clearings--
      this.cleared.fire()
    })
  }

  /** Never rejects. */
  async tidy(): Promise<void> {
    const { settings } = this.services
    this.daily.request()
    // A broken configuration may be the one that says to keep things longer.
    if (settings.problems.length > 0) return
    const caller = { environment: userEnvironment(), needsConsent: true }
    this.inBackground(() =>
      applyRetention(this.services, { groups: this.groups, trash: this.trash, caller }),
    )
    await this.tidying
  }

  private inBackground(upkeep: () => Promise<void>): void {
    this.tidying = this.tidying
      .then(upkeep)
      .catch((err: unknown) => this.services.log.warn({ err }, 'The disk could not be tidied'))
  }

  dispose(): void {
    this.daily.dispose()
  }
}

/** For a job that no run has: whether a crash cut it short, or took its place in the queue. */
export function isAbandoned({ task, state, destination, parent, group }: Job): boolean {
  if (group.isBeingSpawned) return false
  const wasQueued = destination.kind === 'own' && !parent && state.phase.kind === 'idle'
  return (task.status === 'in_progress' || wasQueued) && !state.worktree.removal
}
