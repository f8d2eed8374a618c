import type { News } from '../locks/remote/remote-lock-state'
import type { Task } from '../specs/plan/model'

/** What a run has been asked to do. It decides which tasks are wanted, and does no I/O. */
export class Agenda {
  private wantsEverything = false
  /** Tasks that were asked for by name, and have not started yet. */
  private readonly requests = new Set<string>()
  /** Tasks that ended unmerged in this run. It does not start them again unasked. */
  private readonly left = new Map<string, 'stopped' | 'failed'>()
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

  get requested(): ReadonlySet<string> {
    return this.requests
  }

  wants({ id, status }: Pick<Task, 'id' | 'status'>): boolean {
    if (status === 'completed') return false
    return this.requests.has(id) || (this.wantsEverything && !this.left.has(id))
  }

  /** Every unfinished task, those that have failed or are `stopping` included. */
  requestEverything(stopping: string[]): void {
    this.wantsEverything = true
    this.left.clear()
    for (const id of stopping) this.restarts.add(id)
  }

  request(id: string): void {
    this.requests.add(id)
  }

  hurry(id: string): void {
    this.requests.add(id)
    this.hurried.add(id)
  }

  /** The task is wanted again, if everything is. */
  reopen(id: string): void {
    this.left.delete(id)
  }

  withdraw(id: string): void {
    this.dropRequest(id)
    this.restarts.delete(id)
    if (!this.left.has(id)) this.left.set(id, 'stopped')
  }

  withdrawEverything(): void {
    this.wantsEverything = false
    for (const set of [this.requests, this.hurried, this.restarts]) set.clear()
  }

  dropRequest(id: string): void {
    this.requests.delete(id)
    this.hurried.delete(id)
  }

  started(id: string): void {
    this.dropRequest(id)
    this.left.delete(id)
  }

  /** It had begun, and has to wait after all. */
  putBack(id: string): void {
    if (!this.wantsEverything) this.requests.add(id)
  }

  /** One that lost its lock is still wanted, and waited for like any other that someone else runs. */
  ended(id: string, how: 'merged' | 'stopped' | 'failed' | 'lost'): void {
    const isRestarted = this.restarts.delete(id)
    if (!isRestarted && (how === 'stopped' || how === 'failed')) this.left.set(id, how)
  }

  /** Another clone has taken up a task, or ended it. */
  heard(id: string, news: News): void {
    if (news === 'failed') {
      this.left.set(id, 'failed')
      this.dropRequest(id)
    } else if (this.left.get(id) === 'failed') this.left.delete(id)
  }
}
