import type { CheckResult } from '../gate/check-results'
import { hasFailed } from '../gate/checks'
import type { Commit } from '../git/commit'
import { until } from '../system/async'
import { Car } from './car'
import type { MergeRequest, MergeResult } from './queue'
import type { MergeTrain } from './train'

/** One commit's way to its destination. It may board the train while its other proofs are still to come. */
export class PendingMerge {
  private car: Car | undefined

  constructor(private readonly train: MergeTrain) {}

  /** The checks' results on the work together with what is ahead of it. Undefined if they say nothing good of it. */
  async check(request: MergeRequest): Promise<CheckResult[] | undefined> {
    if (request.job.destination.kind === 'own') return undefined
    const car = await this.board(request)
    await this.waitUntil(car, () => car.results !== undefined || car.isSuspect)
    return car.exit ? undefined : car.results
  }

  /** For work whose proofs have passed. After `paused` it is still on board. */
  async merge(request: MergeRequest): Promise<MergeResult> {
    if (request.job.destination.kind === 'own') return this.passInPlace(request)
    for (;;) {
      const car = await this.board(request)
      car.isReady = true
      this.train.wake()
      await this.waitUntil(car, () => request.isPaused() && !car.isAdvancing)
      car.isReady = false
      const { exit } = car
      if (!exit) return { kind: 'paused' }
      this.car = undefined
      if (exit.kind === 'error') throw exit.error
      if (exit.kind !== 'failed') return exit
      // The train takes a failure at its word. It is repeated before anyone is blamed for it.
      const results = await this.verify(car, exit.commit, 'merged')
      if (results.some(({ run }) => hasFailed(run))) return { kind: 'failed', results }
    }
  }

  async leave(): Promise<void> {
    const { car } = this
    this.car = undefined
    if (car) await this.train.leave(car)
  }

  private async board(request: MergeRequest): Promise<Car> {
    const { signal } = request.trial
    if (!this.car) await request.shared?.catchUp({ signal, report: (why) => request.report(why) })
    signal.throwIfAborted()
    const car = (this.car ??= new Car(request))
    const hasNewRules = rulesOf(car.request) !== rulesOf(request)
    car.request = request
    if (!car.exit) this.train.board(car, { hasNewRules })
    return car
  }

  /** A stop does not cut a merge short: whether the branch has moved must be known. */
  private async waitUntil(car: Car, isOver: () => boolean): Promise<void> {
    const { signal } = car.request.trial
    const wake = () => this.train.wake()
    signal.addEventListener('abort', wake)
    car.isWaiting = true
    await until(
      this.train.onDidChange,
      () => car.exit ?? (isOver() || (signal.aborted && !car.isAdvancing) || undefined),
    )
    car.isWaiting = false
    signal.removeEventListener('abort', wake)
    if (car.exit?.kind !== 'merged') signal.throwIfAborted()
  }

  /** Work on a branch of its own is at its destination already, and stays there until the user lands it. */
  private passInPlace(request: MergeRequest): Promise<MergeResult> {
    const { job, head, trial } = request
    return job.group.branchLock.run(async () => {
      // A check may have been added since the gate began. A candidate meets that once it is picked.
      const results = job.parent ? [] : await this.verify(new Car(request), head, 'task')
      const runs = results.map(({ run }) => run)
      if (runs.some(hasFailed)) return { kind: 'failed', results }
      request.beforeAdvance(head.id, runs)
      return { kind: 'merged' }
    }, trial.signal)
  }

  private async verify(car: Car, commit: Commit, tree: 'task' | 'merged'): Promise<CheckResult[]> {
    const { trial } = car.request
    const checks = this.train.checksWith([car], trial.config)
    return (await this.train.checks.settle({ ...trial, commit, tree, checks })).results
  }
}

/** Differs when what has passed so far no longer counts. */
function rulesOf({ task, trial: { config } }: MergeRequest): string {
  const { checks, paths, knownFailures } = config.gate
  const verifying = task.checklist.map(({ verify, skipped }) => !skipped && verify)
  return JSON.stringify([checks, paths, knownFailures, config.worktree.setup, verifying])
}
