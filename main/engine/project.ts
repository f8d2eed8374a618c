import fs from 'node:fs'
import path from 'node:path'
import type { EngineEvent } from '#contract/events'
import type { Problem } from '#contract/problem'
import type { ChangeView } from '#contract/project'
import type { Usage } from '#contract/usage'
import { AgentLauncher, type AdapterFactory } from '../agents/launcher'
import { ProjectPermissions } from '../agents/permissions'
import { Sandbox } from '../agents/sandbox/sandbox'
import type { AgentStatus } from '../agents/status'
import type { AgentLinks } from '../apply/attempt/context'
import { Approvals, type Caller } from '../apply/consent'
import { Preflight } from '../apply/preflight'
import type { RunServices } from '../apply/run'
import { Runs } from '../apply/runs'
import type { Board } from '../delegation/board'
import { Landings } from '../delivery/landings'
import { Fleet } from '../fleet/fleet'
import { Radar } from '../fleet/radar'
import { Roster } from '../fleet/roster'
import { SecondOpinions } from '../fleet/second-opinions'
import { Spawner } from '../fleet/spawn/spawner'
import { Steering } from '../fleet/steering'
import { CheckRunner } from '../gate/check-runner'
import type { Checkout } from '../git/core'
import { repositoryProblems } from '../git/repository'
import { isReplaced } from '../merge/reused-name'
import type { Config } from '../specs/config/model'
import { SPEC_FOLDER } from '../specs/paths'
import { JobQueue } from '../system/async'
import { systemClock, type Clock } from '../system/clock'
import { userEnvironment, type Environment } from '../system/environment'
import { Emitter } from '../system/lifecycle'
import type { Log } from '../system/logs/log'
import { ProblemError, problemsOf } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import { Change } from '../tasks/change/change'
import { ChangeRegistry } from '../tasks/change/change-registry'
import type { Job, JobGroup } from '../tasks/job'
import { TerminalRegistry } from '../terminal/terminal-registry'
import { settleJournal } from '../workflow/archive/journal'
import { Drafts } from '../workflow/drafts/drafts'
import { writeCommandsPlugin } from '../workflow/setup/commands-plugin'
import { Worktrees } from '../worktrees/worktrees'
import { BranchFollower } from './branch-follower'
import { Notifier } from './notify/notifier'
import { PlanHistory } from './plan-history'
import { ProjectFiles } from './project-files'
import { recoverState, sweepTemporaryFiles } from './recovery'
import { UserBranches } from './user-branches'
import { WorkflowViews } from './workflow-views'

/** What a test replaces. */
export interface ProjectOptions {
  clock?: Clock
  adapterFor?: AdapterFactory
}

/** One project's features, wired together. */
export class Project {
  readonly files: ProjectFiles
  readonly roster: Roster
  readonly approvals: Approvals
  /** Each feature declares the few of these that it uses. */
  readonly services: RunServices
  readonly preflight: Preflight
  readonly runs: Runs
  readonly spawner: Spawner
  readonly steering: Steering
  readonly secondOpinions: SecondOpinions
  readonly fleet: Fleet
  readonly radar: Radar
  readonly drafts: Drafts
  readonly branches: BranchFollower
  readonly workflows: WorkflowViews
  readonly notifier: Notifier
  readonly landings = new Landings()
  readonly terminals = new TerminalRegistry()
  /** Events of features that have views of their own, for every client. */
  readonly announcements = new Emitter<EngineEvent>()
  /** Never rejects. */
  readonly ready: Promise<unknown>
  /** What only Git can tell, as of the last inspection. */
  repositoryProblems: Problem[] = []

  private readonly userBranches: UserBranches
  private readonly writes = new JobQueue()
  private readonly histories = new WeakMap<Change, PlanHistory>()
  private readonly projectChanged = new Emitter()
  private readonly groupChanged = new Emitter<JobGroup>()

  readonly onDidChangeProject = this.projectChanged.event
  readonly onDidChangeGroup = this.groupChanged.event

  constructor(
    readonly store: ProjectStore,
    log: Log,
    board: Board,
    viewOf: (project: Project, group: JobGroup) => ChangeView,
    { clock = systemClock, adapterFor }: ProjectOptions,
  ) {
    try {
      sweepTemporaryFiles(path.join(store.root, SPEC_FOLDER))
      settleJournal(store)
    } catch (error) {
      log.error({ err: error }, 'What an earlier engine left could not be tidied')
    }

    let isInUse = (_change: Change) => false
    const onError = (err: unknown) => log.warn({ err }, 'The files of a change were not written')
    const changes = new ChangeRegistry({ store, clock, onError }, (change) => isInUse(change))
    const settings = (this.files = new ProjectFiles(store, changes))
    const roster = (this.roster = new Roster(store, clock))
    const approvals = (this.approvals = new Approvals(store.file('consent.json')))
    const permissions = new ProjectPermissions(store.file('permissions.json'))
    const sandbox = new Sandbox(store, settings, permissions)
    const launcher = new AgentLauncher(permissions, sandbox, clock, adapterFor)
    const worktrees = new Worktrees(store, settings, sandbox)
    const links: AgentLinks = {
      board,
      commandsFolder: (options) => writeCommandsPlugin(store.file('commands'), options),
      onActivity: (job) => this.radar.markActive(job),
      afterAttempt: (job, caller) => this.fleet.afterAttempt(job, caller),
    }
    const { terminals } = this
    const checks = new CheckRunner(settings, worktrees, terminals)
    const services = (this.services = {
      store,
      settings,
      approvals,
      launcher,
      worktrees,
      checks,
      terminals,
      links,
      clock,
      log,
    })

    const preflight = (this.preflight = new Preflight(services, changes))
    const runs = (this.runs = new Runs(services, preflight))
    this.spawner = new Spawner(services, preflight, runs, roster)
    this.steering = new Steering(services, preflight, runs)
    this.secondOpinions = new SecondOpinions(services, preflight, runs)
    this.fleet = new Fleet(services, runs, roster, changes)
    this.radar = new Radar(services, runs)
    this.drafts = new Drafts({ ...services, onUsage: (usage) => this.countDraftUsage(usage) })
    this.notifier = new Notifier(services, (group) => viewOf(this, group))
    this.workflows = new WorkflowViews(store.root)
    isInUse = (change) =>
      runs.find(change) !== undefined || (change.isPresent && this.drafts.isAtWork(change.name))

    const repository = { folder: store.root, environment: userEnvironment() }
    const onUnreadable = (err: unknown) => log.warn({ err }, 'Branches could not be read')
    this.branches = new BranchFollower(repository, () => this.shownGroups, onUnreadable)
    this.userBranches = new UserBranches(repository, onUnreadable)
    this.relayEvents()
    this.ready = Promise.all([
      recoverState(this, repository),
      checks.checkouts.endLeftovers(),
      checks.sealedCheckouts.endLeftovers(),
    ]).catch((err: unknown) => log.error({ err }, 'Damaged state could not be rebuilt'))
  }

  /** What the window lists. */
  get shownGroups(): JobGroup[] {
    return [...this.files.changes.present, ...this.unlandedArchives, ...this.roster.present]
  }

  /** Archived changes whose work is known not to have landed. They stay on show until it has. */
  get unlandedArchives(): Change[] {
    const isOpen = (change: Change) =>
      this.landings.stateOf(change) === 'unlanded' || this.runs.find(change)
    return this.files.changes.all.filter((change) => change.isArchived && isOpen(change))
  }

  /** A spawned agent or a change, archived ones included. Reads the disk first, since a request may outrun the watcher. */
  group(name: string): JobGroup {
    this.files.reload()
    return this.roster.find(name) ?? this.files.changes.find(name) ?? this.files.change(name)
  }

  job({ change, task }: { change: string; task: string }): Job {
    return this.group(change).job(task)
  }

  /** Like `group`, for a run that is about to start. Only Git can tell that a pull has replaced a change. */
  async groupToRun(name: string, caller: Caller): Promise<JobGroup> {
    const group = this.group(name)
    if (
      !(group instanceof Change) ||
      this.runs.find(group) ||
      !(await isReplaced(this.checkoutOf(caller), group))
    )
      return group
    group.update({ isReplaced: true })
    return this.group(name)
  }

  /** Throws the problems of a change whose plan cannot be used. */
  soundChange(name: string): Change {
    return sound(this.files.change(name))
  }

  soundGroup(name: string): JobGroup {
    return sound(this.group(name))
  }

  /** Whether the machine must stay awake: an agent is working, or will go on by itself. */
  get isWorking(): boolean {
    const goesOn = ({ state, reason }: AgentStatus) =>
      ['starting', 'running', 'reviewing'].includes(state) || reason.code === 'rate_limited'
    return (
      this.runs.attempts.some(({ progress, isIdle }) => !isIdle && goesOn(progress.status)) ||
      this.drafts.isWorking
    )
  }

  get isBusy(): boolean {
    return this.runs.all.length > 0 || this.drafts.isBusy
  }

  pauseEverything(paused: boolean): void {
    this.runs.pauseEverything(paused)
    this.drafts.setFrozen(paused)
    this.projectChanged.fire()
  }

  /** Runs one of the workflow's writes, alone and with a sound configuration, and then reads the result back. */
  write<T>(action: (config: Config) => T | Promise<T>): Promise<T> {
    return this.writes.run(async () => {
      this.files.reload()
      if (this.files.problems.length > 0) throw new ProblemError(this.files.problems)
      try {
        return await action(this.files.config)
      } finally {
        this.files.reload()
      }
    })
  }

  /** The user's checkout, with the environment of whoever asks. */
  checkoutOf({ environment }: Caller): Checkout {
    return { folder: this.store.root, environment }
  }

  /** Looks again at what only Git can tell: commits and an identity. */
  async inspectRepository(environment: Environment): Promise<void> {
    const problems = await repositoryProblems({ folder: this.store.root, environment }).catch(
      problemsOf,
    )
    if (JSON.stringify(problems) === JSON.stringify(this.repositoryProblems)) return
    this.repositoryProblems = problems
    this.projectChanged.fire()
  }

  get isRepositorySound(): boolean {
    return this.repositoryProblems.length === 0
  }

  history(change: Change): PlanHistory {
    const isUnderWay = (task: string) => this.runs.find(change)?.attempts.has(task) ?? false
    const history = this.histories.get(change) ?? new PlanHistory(change, isUnderWay)
    this.histories.set(change, history)
    return history
  }

  async dispose(): Promise<void> {
    const { files, services } = this
    for (const part of [this.fleet, this.radar, this.landings]) part.dispose()
    await Promise.all([this.runs.dispose(), this.drafts.stopAll(), this.fleet.tidying])
    await Promise.all([
      this.terminals.closeAll(),
      this.notifier.dispose(),
      this.userBranches.dispose(),
    ])
    for (const part of [
      this.branches,
      files,
      files.changes,
      this.roster,
      services.launcher,
      services.worktrees,
    ])
      part.dispose()
  }

  private countDraftUsage(usage: Partial<Usage>): void {
    try {
      this.roster.addOtherUsage(usage)
      this.projectChanged.fire()
    } catch (error) {
      this.services.log.warn({ err: error }, 'What a draft has cost was not saved')
    }
  }

  private relayEvents(): void {
    const { files, roster, runs, terminals, groupChanged, projectChanged } = this
    const { permissions, rateLimits } = this.services.launcher
    for (const group of this.fleet.groups) this.follow(group)
    for (const source of [files.changes, roster]) source.onDidAdd((group) => this.follow(group))
    runs.onDidChange((group) => this.notifier.followRun(group, runs.find(group)))
    groupChanged.event((group) => this.notifier.notice(group))
    this.notifier.onDidChange(() => projectChanged.fire())
    for (const source of [runs, this.radar, this.branches])
      source.onDidChange((group) => groupChanged.fire(group))
    for (const event of [terminals.onDidChange, permissions.onDidChange, roster.onDidChangeList])
      event(() => projectChanged.fire())

    this.drafts.onDidChange((name) => {
      for (const change of files.changes.present)
        if (change.name === name) groupChanged.fire(change)
    })
    this.landings.onDidChange((group) => {
      this.userBranches.follow()
      groupChanged.fire(group)
      projectChanged.fire()
    })
    const announceDelivery = ({ name: change }: JobGroup) =>
      this.announcements.fire({ type: 'delivery.changed', project: this.store.root, change })
    this.landings.onDidEdit(announceDelivery)
    this.userBranches.onDidMove(() => this.shownGroups.forEach(announceDelivery))
    // Tabs go by name, and must not pass to the next change that has it.
    files.changes.onDidReleaseName((name) => {
      for (const { id, change, kind } of terminals.list())
        if (change === name && kind === 'agent') void terminals.close(id)
    })
    rateLimits.onDidChange(() => {
      runs.reconcile()
      projectChanged.fire()
    })
    files.onDidReload(() => {
      this.refreshWorkflows()
      // With its repository moved, no agent can commit. They go on when it is opened in its new place.
      if (this.isBusy && !fs.existsSync(this.store.root))
        void Promise.all([runs.stopAll(), this.drafts.stopAll()])
    })
    files.onDidChangeProject(() => {
      runs.reconcile()
      projectChanged.fire()
      // Scores and reasons depend on the configuration.
      for (const group of this.shownGroups) groupChanged.fire(group)
    })
  }

  private follow(group: JobGroup): void {
    group.onDidChange(() => {
      this.runs.reconcile()
      this.groupChanged.fire(group)
    })
    group.states.onDidDispatch(({ event, before, after }) => {
      if (before.phase.kind !== after.phase.kind || event.type === 'trashed') {
        if (group.branchOwner) this.landings.forget(group)
        this.branches.sync()
      } else if (event.type === 'roundFailed') this.branches.sync()
      if (event.type === 'spent') {
        // A budget may have been reached, and the project's cost has risen.
        this.runs.reconcile()
        this.projectChanged.fire()
      }
      this.groupChanged.fire(group)
    })
    this.groupChanged.fire(group)
  }

  refreshWorkflows(): void {
    const { stamp } = this.workflows.library
    try {
      const changes = [...this.files.changes.present, ...this.unlandedArchives]
      for (const change of this.workflows.refresh(changes)) this.groupChanged.fire(change)
    } catch (error) {
      this.services.log.warn({ err: error }, 'The documents could not be read')
    }
    if (this.workflows.library.stamp !== stamp) this.projectChanged.fire()
  }
}

function sound<Group extends JobGroup>(group: Group): Group {
  if (group.problems.length > 0) throw new ProblemError(group.problems)
  return group
}
