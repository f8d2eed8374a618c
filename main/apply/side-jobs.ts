import type { Reason } from '#contract/reason'
import { until } from '../system/async'
import { Emitter } from '../system/lifecycle'
import type { Job } from '../tasks/job'

interface Member {
  job: Job
  /** It only waits for other jobs of its task, and so needs no slot. */
  isIdle: boolean
  /** How many agents it expects to ask for, until it has asked. */
  expects: number
  stop(options?: { force: boolean }): void
}

/** A run's candidates and testers: which of them are wanted, and how many slots each task has with them. */
export class SideJobs {
  /** Why each that is wanted has not started. */
  readonly waits = new Map<string, Reason>()
  private readonly wanted = new Set<Job>()
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  constructor(private readonly attempts: ReadonlyMap<string, Member>) {}

  /** Testers come first, since the others may have to wait for them. */
  get queue(): Job[] {
    return [...this.wanted]
      .filter(({ id }) => !this.attempts.has(id))
      .sort((a, b) => Number(b.isTester) - Number(a.isTester))
  }

  /** A task keeps one slot from its start to its end, so it can always go on. */
  get slotsInUse(): number {
    return this.tasks.reduce((sum, { job }) => sum + Math.max(1, this.atWorkFor(job)), 0)
  }

  /** The slots that the tasks under way will take before any other task starts. */
  get slotsClaimed(): number {
    const claimOf = ({ job, expects }: Member) =>
      Math.max(1, expects, this.atWorkFor(job) + this.wantedFor(job).length)
    return this.tasks.reduce((sum, task) => sum + claimOf(task), 0)
  }

  atWorkFor(task: Job): number {
    return this.membersOf(task).filter(({ isIdle }) => !isIdle).length
  }

  includes(job: Job): boolean {
    return this.wanted.has(job) || this.attempts.has(job.id)
  }

  request(jobs: Job[]): void {
    for (const job of jobs) this.wanted.add(job)
    this.notify()
  }

  /** It has started, or is no longer wanted. */
  dequeue(job: Job): void {
    this.wanted.delete(job)
    this.waits.delete(job.id)
  }

  stop(jobs: Job[], options?: { force: boolean }): void {
    const wasWanted = jobs.some((job) => this.wanted.has(job))
    for (const job of jobs) {
      this.dequeue(job)
      this.attempts.get(job.id)?.stop(options)
    }
    if (wasWanted) this.notify()
  }

  /** Resolves when none of them is wanted or under way. */
  async settled(jobs: Job[], signal?: AbortSignal): Promise<void> {
    const isOver = () => !jobs.some((job) => this.includes(job)) || undefined
    await until(this.onDidChange, isOver, signal)
  }

  /** Those that work for a task, or are about to. */
  of(task: Job): Job[] {
    const underWay = this.membersOf(task).flatMap(({ job }) => (job.parent ? job : []))
    return [...new Set([...underWay, ...this.wantedFor(task)])]
  }

  notify(): void {
    this.changed.fire()
  }

  private get tasks(): Member[] {
    return [...this.attempts.values()].filter(({ job }) => !job.parent)
  }

  private membersOf(task: Job): Member[] {
    return [...this.attempts.values()].filter(({ job }) => job.owner === task)
  }

  private wantedFor(task: Job): Job[] {
    return [...this.wanted].filter(({ parent }) => parent === task)
  }
}
