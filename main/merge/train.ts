import type { Reason } from '#contract/reason'
import type { CheckRunner } from '../gate/check-runner'
import { checksFor, hasFailed, isPerTask, type Check } from '../gate/checks'
import { progressReports } from '../gate/running/trial'
import { moveBranch } from '../git/refs'
import type { Config } from '../specs/config/model'
import { Emitter } from '../system/lifecycle'
import type { JobGroup } from '../tasks/job'
import type { Car, Exit } from './car'
import { mergeOnto, mergeRewritten, readTip, readTipCommit } from './queue'
import { SpeculativeMerge } from './speculative-merge'
import { planTrain, type TrainPlan } from './train-plan'
import { describeWait } from './train-status'

/**
 * Brings jobs to their shared branch. Each is checked on top of those ahead of it, and the branch moves
 * only to a commit that has passed. `planTrain` decides, and this carries its plan out.
 */
export class MergeTrain {
  private cars: Car[] = []
  /** Undefined until it has been read, and whenever it may have moved. */
  private tip: SpeculativeMerge | undefined

  private readonly running = new Map<SpeculativeMerge, AbortController>()
  private readonly runs = new Set<{ signal: AbortSignal; ended: Promise<void> }>()
  private readonly merged = new Set<string>()
  private isWorking = false
  private isDue = false
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  constructor(
    private readonly group: JobGroup,
    readonly checks: CheckRunner,
  ) {}

  /** Also for a car that is on board, and whose request has been renewed. */
  board(car: Car, { hasNewRules = false } = {}): void {
    if (!this.cars.includes(car)) this.cars.push(car)

    if (hasNewRules) this.tip = undefined
    this.wake()
  }

  /** Resolves once the checks that it made useless have ended. */
  async leave(car: Car): Promise<void> {
    this.cars = this.cars.filter((each) => each !== car)
    this.keepOnly(this.tip?.along(this.plan().line) ?? [])
    this.wake()
    await Promise.all([...this.runs].flatMap(({ signal, ended }) => (signal.aborted ? ended : [])))
  }

  /** What must pass on the branch with these cars merged. */
  checksWith(cars: Car[], { gate }: Config): Check[] {
    if (cars.at(-1)?.isUnchecked) return []
    const { group } = this
    // A job counts as proved only when its attempt has been wound up.
    const justMerged = [...this.merged]
      .filter((id) => group.states.get(id).phase.kind === 'merging')
      .flatMap((id) => group.find(id) ?? [])
    const riding = cars.filter((car) => !car.isUnchecked).map(({ request }) => request.task)
    return checksFor(gate.checks, [...group.provedTasks, ...justMerged, ...riding])
  }

  wake(): void {
    this.isDue = true
    if (!this.isWorking) void this.work()
  }

  private async work(): Promise<void> {
    this.isWorking = true
    while (this.isDue) {
      this.isDue = false
      await this.dismissOnError(this.cars, () => this.step())
      this.changed.fire()
    }
    this.isWorking = false
  }

  private async step(): Promise<void> {
    const [first] = this.cars
    if (!first) return void (this.tip = undefined)
    if (!this.tip) {
      const commit = await readTipCommit(first.request.repository, this.group.branch)
      this.tip = new SpeculativeMerge(commit)
      return this.wake()
    }
    const { tip } = this
    const plan = this.plan()
    const candidates = tip.along(plan.line)
    const unmerged = plan.line[candidates.length]
    if (unmerged)
      return this.dismissOnError([unmerged], () => this.extend(candidates.at(-1) ?? tip, unmerged))

    for (const { car } of plan.suspects.filter(({ behind }) => behind === 0)) {
      const { commit, conflicts } = tip.next.get(car) ?? tip
      this.dismiss(
        [car],
        conflicts.length > 0 ? { kind: 'conflict', files: conflicts } : { kind: 'failed', commit },
      )
    }
    const wanted = candidates.filter((_, index) => plan.checks.includes(index + 1))
    this.keepOnly(wanted)
    for (const [index, candidate] of candidates.entries())
      if (wanted.includes(candidate) && !candidate.outcome)
        this.startCheck(candidate, candidates[index - 1] ?? tip, plan.line.slice(0, index + 1))
    this.inform(plan, candidates)

    const leaving = plan.line.slice(0, plan.advance)
    if (leaving.length > 0) await this.advance(tip, leaving)
  }

  private plan(): TrainPlan<Car> {
    const { cars, tip } = this
    const config = cars.at(-1)?.request.trial.config
    const active = cars.filter((car) => !car.request.isPaused())
    // Each merge that other clones share goes to the remote with its own task's record.
    const needsOwnCheck = (car: Car) => car.isUnchecked || car.request.shared !== undefined
    return planTrain({
      // One that is paused holds up nobody. While all are, their checks go on.
      cars: active.length > 0 ? active : cars,
      outcomeOf: (line) => tip?.along(line)[line.length - 1]?.outcome,
      isReady: (car) => car.isReady && active.includes(car) && !car.request.trial.signal.aborted,
      slots: config?.gate.maxParallel ?? 1,
      mayBatch:
        !cars.some(needsOwnCheck) && !Object.values(config?.gate.checks ?? {}).some(isPerTask),
    })
  }

  private async extend(parent: SpeculativeMerge, car: Car): Promise<void> {
    const merge = await mergeOnto(car.request, parent.commit)
    const candidate = new SpeculativeMerge('commit' in merge ? merge.commit : parent.commit)
    if ('conflicts' in merge) Object.assign(candidate, { outcome: 'conflict', ...merge })
    parent.next.set(car, candidate)
    this.wake()
  }

  private startCheck(candidate: SpeculativeMerge, parent: SpeculativeMerge, cars: Car[]): void {
    const last = cars.at(-1)
    if (!last) return
    const { trial } = last.request
    const controller = new AbortController()
    const { signal } = controller
    const report = (step: Reason) => {
      candidate.step = step
      this.wake()
    }
    const check = async () => {
      const { tree, results } = await this.checks.settle({
        ...trial,
        ...progressReports(report),
        ...{ signal, commit: candidate.commit, tree: 'merged', trustsFailure: true },
        checks: this.checksWith(cars, trial.config),
        subject: cars.map(({ id }) => id).join(' + '),
        isUrgent: () => cars.some(({ request }) => request.trial.isUrgent?.()),
      })

      const commit =
        tree === candidate.commit.tree
          ? candidate.commit
          : await mergeRewritten(last.request, parent.commit, tree)
      if (signal.aborted) return
      if (commit !== candidate.commit) candidate.next.clear()
      const outcome = results.some(({ run }) => hasFailed(run)) ? 'failed' : 'passed'
      Object.assign(candidate, { commit, results, outcome })
    }
    const ended = check()
      .catch((error: unknown) => {
        if (!signal.aborted) this.dismiss([last], { kind: 'error', error })
      })
      .finally(() => {
        this.runs.delete(run)
        if (!signal.aborted) this.running.delete(candidate)
        this.wake()
      })
    const run = { signal, ended }
    this.runs.add(run)
    this.running.set(candidate, controller)
    candidate.outcome = 'running'
  }

  /** Ends the checks of all other candidates. */
  private keepOnly(wanted: SpeculativeMerge[]): void {
    for (const [candidate, controller] of this.running) {
      if (wanted.includes(candidate) || candidate.outcome !== 'running') continue
      this.running.delete(candidate)
      candidate.outcome = candidate.step = undefined
      controller.abort()
    }
  }

  private inform(plan: TrainPlan<Car>, candidates: SpeculativeMerge[]): void {
    for (const car of this.cars) {
      const index = plan.line.indexOf(car)
      car.isSuspect = plan.suspects.some((each) => each.car === car)
      car.results =
        index >= 0 && index < plan.passed
          ? candidates.slice(index).find(({ outcome }) => outcome === 'passed')?.results
          : undefined
      if (car.isWaiting) car.request.report(describeWait(car, plan, candidates))
    }
  }

  private async advance(from: SpeculativeMerge, cars: Car[]): Promise<void> {
    const signal = AbortSignal.any(cars.map(({ request }) => request.trial.signal))
    for (const car of cars) car.isAdvancing = true
    await this.dismissOnError(cars, () =>
      this.group.branchLock
        .run(() => this.moveBranch(from, cars, signal), signal)
        .catch((error: unknown) => {
          // The others of a batch go on without the one that was stopped.
          if (!signal.aborted) throw error
          this.tip = undefined
        }),
    )
    for (const car of cars) car.isAdvancing = false
    this.wake()
  }

  private async moveBranch(
    from: SpeculativeMerge,
    cars: Car[],
    signal: AbortSignal,
  ): Promise<void> {
    const candidates = from.along(cars)
    const [to, request] = [candidates.at(-1), cars[0]?.request]
    if (!to || !request) return
    const { repository, shared } = request
    const { branch } = this.group
    const waiter = { signal, report: (why: Reason) => request.report(why) }
    await shared?.catchUp(waiter)
    const tip = await readTip(repository, branch)
    if (tip.checkedOutIn)
      return this.dismiss(cars, { kind: 'checked_out', folder: tip.checkedOutIn })
    if (tip.commit !== from.commit.id) this.tip = undefined
    if (
      this.tip !== from ||
      candidates.length < cars.length ||
      cars.some((car) => car.request.isPaused())
    )
      return

    const runs = to.results.map(({ run }) => ({ ...run, commit: to.commit.id }))
    for (const [index, car] of cars.entries()) {
      const commit = (candidates[index] ?? to).commit.id
      await this.dismissOnError([car], () => car.request.beforeAdvance(commit, runs))
      if (car.exit) return
    }
    if (!shared) await moveBranch(repository, branch, { from: tip.commit, to: to.commit.id })
    else if (!(await shared.publish(to.commit.id, waiter))) return void (this.tip = undefined)

    if (this.tip === from) this.tip = to
    for (const car of cars) if (!car.isUnchecked) this.merged.add(car.id)
    this.dismiss(cars, { kind: 'merged' })
  }

  /** An error takes these cars off the train, and no other. */
  private async dismissOnError(cars: Car[], action: () => void | Promise<void>): Promise<void> {
    try {
      await action()
    } catch (error) {
      this.dismiss(cars, { kind: 'error', error })
    }
  }

  private dismiss(cars: Car[], exit: Exit): void {
    for (const car of cars) car.exit ??= exit
    this.cars = this.cars.filter((car) => !car.exit)
    this.changed.fire()
    this.wake()
  }
}
