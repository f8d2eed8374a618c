import type { TaskStatus } from '#contract/task'
import type { Task } from '../specs/plan/model'
import type { News } from './remote/coordinator'
import type { Intent } from './task-work'

/** What a run has been asked to do, and what it has done. It decides which tasks are wanted, and does no I/O. */
export class Agenda {
  private wantsEverything = false
  /** Tasks that were asked for by name, and have not started yet. */
  private readonly requests = new Map<string, Intent>()
  /** How tasks ended in this run. It does not start them again unasked. */
  private readonly results = new Map<string, TaskStatus>()
  /** Tasks that were still stopping when everything was asked for again. */
  private readonly restarts = new Set<string>()
  /** Tasks that are to have the next free slot, ahead of every other run's. */
  private readonly hurried = new Set<string>()

  get isEmpty(): boolean {
    return !this.wantsEverything && this.requests.size === 0
  }

  get isInAHurry(): boolean {
    return this.hurried.size > 0
  }

  get requested(): string[] {
    return [...this.requests.keys()]
  }

  requestFor(id: string): Intent | undefined {
    return this.requests.get(id)
  }

  wants({ id, status }: Pick<Task, 'id' | 'status'>): boolean {
    if (this.requests.has(id)) return true
    return this.wantsEverything && status !== 'completed' && !this.results.has(id)
  }

  /** Every unfinished task, those that have failed or are `stopping` included. */
  requestEverything(stopping: string[]): void {
    this.wantsEverything = true
    for (const [id, status] of this.results) if (status !== 'completed') this.results.delete(id)
    for (const id of stopping) this.restarts.add(id)
  }

  request(id: string, intent: Intent): void {
    this.requests.set(id, intent)
  }

  hurry(id: string): void {
    if (!this.requests.has(id)) this.requests.set(id, { kind: 'run' })
    this.hurried.add(id)
  }

  reopen(id: string): void {
    this.results.delete(id)
  }

  withdraw(id: string): void {
    this.dropRequest(id)
    this.restarts.delete(id)
    if (!this.results.has(id)) this.results.set(id, 'pending')
  }

  withdrawEverything(): void {
    this.wantsEverything = false
    this.requests.clear()
    this.hurried.clear()
    this.restarts.clear()
  }

  /** Gives why the task is being started. */
  noteStart(id: string): Intent {
    const intent = this.requests.get(id) ?? { kind: 'run' }
    this.dropRequest(id)
    this.results.delete(id)
    return intent
  }

  /** One that lost its lock is still wanted, and waited for like any other that someone else runs. */
  noteEnd(id: string, status: TaskStatus, { hasLostLock = false } = {}): void {
    const isWantedAgain = (this.restarts.delete(id) || hasLostLock) && status !== 'completed'
    if (!isWantedAgain) this.results.set(id, status)
    // It was merged just as the user accepted it.
    if (status === 'completed' && this.requests.get(id)?.kind === 'accept') this.requests.delete(id)
  }

  /** Another clone has taken up a task, or ended it. */
  noteNews(id: string, news: News): void {
    if (news === 'taken') {
      if (this.results.get(id) !== 'pending') this.results.delete(id)
      return
    }
    this.results.set(id, news)
    const asked = this.requests.get(id)?.kind
    if (asked === 'run' || (asked === 'accept' && news === 'completed')) this.dropRequest(id)
  }

  /** The results that the plan has lost, as when an editor saves a stale copy of it. */
  *missingFrom(statusOf: (id: string) => TaskStatus | undefined): Iterable<[string, TaskStatus]> {
    for (const [id, result] of this.results) {
      const status = statusOf(id)
      const isStale =
        result === 'completed'
          ? status !== result
          : status === 'in_progress' && result !== 'pending'
      if (status && isStale) yield [id, result]
    }
  }

  private dropRequest(id: string): void {
    this.requests.delete(id)
    this.hurried.delete(id)
  }
}
