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
import { mergeOf, type TaskState } from './state'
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
  ) {}

  /** Its goal and items as they are defined now. Throws if it has left its plan. */
  get task(): Task {
    return this.group.task(this.id)
  }

  get state(): TaskState {
    return this.group.states.get(this.id)
  }

  get destination(): Destination {
    return this.group.destination
  }

  get place(): JobPlace {
    const given = this.group.placeOf(this.id)
    const { branch, base } = this.state.worktree
    return { ...given, ...(base && { base }), ...(branch && { branch, ownsBranch: true }) }
  }

  get stateFolder(): string {
    return path.join(this.group.states.folder, this.id)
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
    return this.group.launchChoices.plansFirst === true && !this.state.agent.hasLeftPlanMode
  }

  /** How it was merged, or passed. Undefined unless it is done. */
  get doneReason(): Reason | undefined {
    const merge = mergeOf(this.state)
    if (!merge) return undefined
    const { override } = merge
    const isOwn = this.destination.kind === 'own'
    if (!override) {
      const code = isOwn ? 'passed' : 'merged'
      const isUnchecked = this.state.evidence.rounds.at(-1)?.checks.length === 0
      return isUnchecked ? { code, text: msg(`reason.${code}Unchecked`) } : reason(code)
    }
    if (isOwn) return { code: 'passed', text: msg('reason.passedOnOverride', { by: override.by }) }
    return reason(override.of === 'gate' ? 'accepted' : 'overruled', { by: override.by })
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
  readonly mergeQueue = new JobQueue()
  /** The commit that each job's branch is at, for those that are watched. */
  heads: ReadonlyMap<string, string> = new Map()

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

  abstract find(id: string): Task | undefined

  abstract placeOf(id: string): JobPlace

  /** Why it cannot run. */
  get problems(): Problem[] {
    return this.states.problems
  }

  get branch(): string {
    return this.destination.branch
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
    return this.states.ids.map((id) => this.job(id))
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
    const job = this.jobs.get(id) ?? new Job(this, id)
    this.jobs.set(id, job)
    return job
  }

  // The next four matter only to a group that is defined in files which people edit.

  /** Reads its definition again, if that may have changed. */
  reload(): void {}

  /** Records the boxes that an agent has changed, by their index. */
  tick(_id: string, _ticks: Map<number, boolean>): void {}

  beginRun(): void {}

  endRun(): void {}

  dispose(): void {
    this.states.dispose()
  }
}
