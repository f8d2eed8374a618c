import path from 'node:path'
import type { CheckRun, Round } from '#contract/evidence'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Reason } from '#contract/reason'
import type { Task } from '../specs/plan/model'
import { JobQueue } from '../system/async'
import type { Clock } from '../system/clock'
import { Emitter, type Disposable } from '../system/lifecycle'
import { badInput } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import { reason } from '../system/reason'
import type { TaskEvent } from './events'
import type { QuotedIssue } from './issues'
import { readSideId, sideId, type Side } from './side-ids'
import { mergeOf, statusOf, type Candidate, type TaskState } from './state'
import { TaskStore } from './task-store'

/** Where finished work goes. */
export type Destination =
  /** Several jobs merge into it, one at a time, and each builds on what is there. */
  | { kind: 'shared'; branch: string }
  /** The work stays on the branch that it was done on, which started from the branch or commit `origin`. */
  | { kind: 'own'; branch: string; job: Job; origin: string }

export interface JobPlace {
  branch: string
  /** What its own work is measured from: a ref, or a commit. */
  base: string
  worktree: string
  /** A branch that was there before the job is never deleted. */
  ownsBranch: boolean
  /** The user made the worktree, so it is never made or removed here. */
  isGuest: boolean
}

/** What the user chose for one agent, in place of what its profile says. */
export interface LaunchChoices {
  model?: string
  plansFirst?: boolean
}

/** What an agent is asked to do, where it does it, and where the result goes. */
export class Job {
  constructor(
    readonly group: JobGroup,
    readonly id: string,
    /** The task that it is a candidate for, or writes sealed tests for. */
    readonly parent?: Job,
    readonly side?: Side,
  ) {}

  /** The job that the plan or the prompt made. */
  get owner(): Job {
    return this.parent ?? this
  }

  get isTester(): boolean {
    return this.side === 'tests'
  }

  /** Its tester, if that has begun, and its candidates. */
  get sides(): Job[] {
    const numbers = this.state.contest?.candidates.map(({ number }) => number) ?? []
    const hasTester = this.group.states.has(sideId(this.id, 'tests'))
    return [...(hasTester ? ['tests' as const] : []), ...numbers].map((side) => this.sideJob(side))
  }

  sideJob(side: Side): Job {
    return this.group.sideJob(this, side)
  }

  /** A candidate whose work has become its task's. Its own state is history from then on. */
  get isAdopted(): boolean {
    return this.parent?.home === this.home
  }

  /** How the candidate was entered that this is, or whose work it has. */
  get entrant(): Candidate | undefined {
    const { owner, side } = this
    return owner.state.contest?.candidates.find(({ number }) =>
      side === undefined ? owner.sideJob(number).isAdopted : number === side,
    )
  }

  /** The id that its worktree, its folder and its snapshots are named after. */
  get home(): string {
    return this.state.home ?? this.id
  }

  /** Its goal and items as they are defined now. Throws if it has left its plan. */
  get task(): Task {
    return this.group.task(this.id)
  }

  get state(): TaskState {
    return this.group.states.get(this.id)
  }

  get destination(): Destination {
    const { destination, branch } = this.group
    if (!this.parent) return destination
    const origin = destination.kind === 'own' ? destination.origin : branch
    return { kind: 'own', branch: this.place.branch, job: this, origin }
  }

  get place(): JobPlace {
    const { group, id, home, parent } = this
    const given = group.placeOf(id)
    if (home !== id) given.worktree = group.placeOf(home).worktree
    if (this.isTester) given.worktree = path.join(this.sealedFolder, 'tester')
    if (parent) given.base = this.entrant?.base ?? parent.place.base
    const { branch, base } = this.state.worktree
    return { ...given, ...(base && { base }), ...(branch && { branch, ownsBranch: true }) }
  }

  get stateFolder(): string {
    return path.join(this.group.states.folder, this.home)
  }

  /** The state folder of the agent that makes its lead's edits. */
  get executorFolder(): string {
    return path.join(this.stateFolder, 'executor')
  }

  /** Has the images that the user attached, which every agent of the task may need. */
  get imageFolder(): string {
    return path.join(this.group.states.folder, this.owner.id)
  }

  get sealedFolder(): string {
    return this.group.sealedFolderOf(this.owner.id)
  }

  /** The logs of its teardown and of its lead's commands, and of the checks that release 0.1.0 ran. */
  get checkLogs(): string {
    return path.join(this.stateFolder, 'logs')
  }

  /** Everything that its terminal has printed. */
  get outputLog(): string {
    return path.join(this.stateFolder, 'output.log')
  }

  /** What its terminal last showed. */
  get scrollback(): string {
    return path.join(this.stateFolder, 'scrollback.ansi')
  }

  /** How requests and terminals name it. */
  get address(): { change: string; task: string } {
    return { change: this.group.name, task: this.id }
  }

  /** Its last round, unless a newer commit has made that evidence void. */
  get currentRound(): Round | undefined {
    const { state } = this
    const last = state.evidence.rounds.at(-1)
    // What was merged is what counts. A branch of its own is delivered as it stands.
    const merged = this.destination.kind === 'shared' ? mergeOf(state)?.head : undefined
    const head = merged ?? this.group.heads.get(this.id) ?? last?.commit
    return last?.commit === head ? last : undefined
  }

  /** The user asked for a plan first, and has yet to let it begin. */
  get awaitsPlan(): boolean {
    const { plansFirst = false } = this.group.launchChoices
    return plansFirst && !this.isTester && !this.state.agent.hasLeftPlanMode
  }

  /** How it was merged, or passed. Undefined unless it is done. */
  get doneReason(): Reason | undefined {
    const merge = mergeOf(this.state)
    if (!merge) return undefined
    if (this.isTester) return reason('sealed')
    const { override } = merge
    const isOwn = this.destination.kind === 'own'
    if (!override) {
      const code = isOwn ? 'passed' : 'merged'
      const isUnchecked = this.state.evidence.rounds.at(-1)?.checks.length === 0
      if (this.parent && !isUnchecked) return { code, text: msg('reason.candidatePassed') }
      return isUnchecked ? { code, text: msg(`reason.${code}Unchecked`) } : reason(code)
    }
    if (isOwn) return { code: 'passed', text: msg('reason.passedOnOverride', { by: override.by }) }
    return reason(override.of === 'gate' ? 'accepted' : 'overruled', { by: override.by })
  }

  /** Records the boxes that its agent has changed, by their index. */
  tick(ticks: Map<number, boolean>): void {
    if (!this.parent) return this.group.tick(this.id, ticks)
    const items = this.task.checklist.filter(({ checked }, index) => ticks.get(index) ?? checked)
    this.dispatch({ type: 'ticked', items: items.map(({ text }) => text) })
  }

  dispatch(event: TaskEvent): void {
    this.group.states.dispatch(this.id, event)
  }

  onDidDispatch(listener: (event: TaskEvent) => void): Disposable {
    return this.group.states.onDidDispatch(({ id, event }) => id === this.id && listener(event))
  }
}

/** Jobs that have one destination, and so are run, reviewed and landed together. */
export abstract class JobGroup implements Disposable {
  /** How requests name it. */
  abstract readonly name: string
  abstract readonly destination: Destination
  /** In order, each with the status that it really has. */
  abstract readonly tasks: Task[]
  /** The user's own words, where they are the whole brief. */
  abstract readonly prompt: string | null
  /** Documents that its agents should read. */
  abstract readonly documentsFolder: string | null

  readonly states: TaskStore
  /** Guards the destination. */
  readonly branchLock = new JobQueue()
  /**
   * The commit of each watched job's newest work. A mere merge of the change branch after a failure
   * is none.
   */
  heads: ReadonlyMap<string, string> = new Map()

  /** Its worktree is being made, and its first run follows. */
  isBeingSpawned = false
  /** Until its first run, a branch with its name may be left from an earlier change. */
  isBranchInherited = false
  /** What was wrong with the destination when a run last looked. With no runs, its checks could not be started. */
  baseFailure: { reason: Reason; runs: CheckRun[]; tests: string[] } | undefined
  /** What the remote was last known to hold against its jobs. */
  remoteWaits: ReadonlyMap<string, Reason> = new Map()
  private readonly jobs = new Map<string, Job>()
  protected readonly changed = new Emitter()
  /** Its tasks or its problems are different. */
  readonly onDidChange = this.changed.event

  constructor(
    protected readonly store: ProjectStore,
    /** Names its folders and refs, and never changes. */
    readonly key: string,
    clock: Pick<Clock, 'now'>,
  ) {
    this.states = new TaskStore(store.groupState(key), clock)
    this.states.onDidChangeProblems(() => this.changed.fire())
  }

  protected abstract findTask(id: string): Task | undefined

  /** A candidate has its task's definition with ticks of its own, and a tester has nothing to tick. */
  find(id: string): Task | undefined {
    const named = readSideId(id)
    if (!named) return this.findTask(id)
    const task = this.findTask(named.parent)
    const { contest } = this.states.get(named.parent)
    const isEntered = contest?.candidates.some(({ number }) => number === named.side)
    if (!task || (named.side !== 'tests' && !isEntered)) return undefined
    const state = this.states.get(id)
    const items = named.side === 'tests' ? [] : task.checklist
    const checklist = items.map((item) => ({ ...item, checked: state.ticked.includes(item.text) }))
    return { ...task, id, checklist, status: statusOf(state) }
  }

  sealedFolderOf(id: string): string {
    return this.store.sealedFolderOf(this.key, id)
  }

  abstract placeOf(id: string): JobPlace

  /** Why it cannot run. */
  get problems(): Problem[] {
    return this.states.problems
  }

  get branch(): string {
    return this.destination.branch
  }

  /** The text whose first line is its title, if its name is not. */
  get headline(): string | null {
    return this.prompt
  }

  /** The issues that it was started from. A change has them among its documents. */
  get issues(): QuotedIssue[] {
    return []
  }

  get launchChoices(): LaunchChoices {
    return {}
  }

  /** Names its locks on a remote. */
  get remoteName(): string {
    return this.key
  }

  /** The name of `branch` on a remote. */
  get remoteBranch(): string {
    return this.branch
  }

  /** The job that works directly on `branch`, if one does. */
  get branchOwner(): Job | undefined {
    const { destination } = this
    return destination.kind === 'own' ? destination.job : undefined
  }

  /** The jobs that have a state, whether or not they are still defined. */
  get recordedJobs(): Job[] {
    return this.states.ids.map((id) => this.job(id)).filter(({ isAdopted }) => !isAdopted)
  }

  /** The states of its tasks, without those of their candidates and testers. */
  get taskStates(): TaskState[] {
    return this.states.ids.flatMap((id) => (readSideId(id) ? [] : this.states.get(id)))
  }

  /** The tasks that have passed the gate and are merged. Their `verify:` commands must go on passing. */
  get provedTasks(): Task[] {
    return this.tasks.filter(({ id, status }) => {
      const merge = status === 'completed' && mergeOf(this.states.get(id))
      return merge && merge.override?.of !== 'gate'
    })
  }

  task(id: string): Task {
    const task = this.find(id)
    if (task) return task
    throw badInput({
      message: msg('task.notInChange', { change: this.name, id }),
      remedy: msg('task.notInChange.remedy', { change: this.name }),
    })
  }

  /** Always the same object for one id. Its worktree and snapshots outlast its definition. */
  job(id: string): Job {
    if (!this.jobs.has(id) && !this.states.has(id) && !this.states.lostIds.includes(id))
      this.task(id)
    const named = readSideId(id)
    return named ? this.sideJob(this.cachedJob(named.parent), named.side) : this.cachedJob(id)
  }

  sideJob(parent: Job, side: Side): Job {
    return this.cachedJob(sideId(parent.id, side), parent, side)
  }

  private cachedJob(id: string, parent?: Job, side?: Side): Job {
    const job = this.jobs.get(id) ?? new Job(this, id, parent, side)
    this.jobs.set(id, job)
    return job
  }

  // The next four matter only to a group that is defined in files which people edit.

  /** Reads its definition again, if that may have changed. */
  reload(): void {}

  tick(_id: string, _ticks: Map<number, boolean>): void {}

  beginRun(): void {}

  endRun(): void {}

  dispose(): void {
    this.states.dispose()
  }
}
