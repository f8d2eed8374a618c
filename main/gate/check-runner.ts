import path from 'node:path'
import type { Sandbox } from '../agents/sandbox/sandbox'
import { scratchCommit } from '../git/trees'
import { JobQueue } from '../system/async'
import { reservePort } from '../system/loopback'
import type { ProjectSettings } from '../tasks/project-settings'
import type { TerminalRegistry } from '../terminal/terminal-registry'
import type { CleanCheckout, Recipe } from '../worktrees/clean/clean-checkout'
import { CleanCheckouts, recipeFor } from '../worktrees/clean/pool'
import type { Worktrees } from '../worktrees/worktrees'
import { CheckResults, type CheckResult, type StoredResult } from './check-results'
import { hasFailed } from './checks'
import { isStatic } from './proofs/test-side'
import { Crowding } from './running/crowding'
import { Execution } from './running/execution'
import { failingTests, withoutKnownFailures } from './running/known-failures'
import { resultKeys } from './running/result-keys'
import { Slots } from './running/slots'
import type { Trial } from './running/trial'

/** A trial, with the name of each check's result. */
type Keyed<T> = T & { recipe: Recipe; keys: string[] }

/** The one answer to "has this passed?": from the store, or else from a run on a clean checkout. */
export class CheckRunner {
  /** Set-up and a lead's commands wait here too. */
  readonly slots: Slots
  readonly checkouts: CleanCheckouts
  readonly crowding: Crowding
  readonly sealedCheckouts: CleanCheckouts
  private readonly results: CheckResults
  private readonly sealedResults: CheckResults
  /** By the first result that they need, so that two who need the same do not both run it. */
  private readonly underWay = new Map<string, JobQueue>()

  constructor(
    settings: Pick<ProjectSettings, 'config'>,
    private readonly worktrees: Worktrees,
    private readonly terminals: TerminalRegistry,
  ) {
    this.slots = new Slots(() => settings.config.gate.maxParallel)
    this.checkouts = new CleanCheckouts(worktrees)
    this.results = new CheckResults(worktrees.store.file('checks'))
    const { sealedFolder, sealedCheckouts } = worktrees.store
    this.sealedCheckouts = new CleanCheckouts(worktrees, { folder: sealedCheckouts, first: 101 })
    this.sealedResults = new CheckResults(path.join(sealedFolder, 'checks'))
    this.crowding = new Crowding(this.results.folder)
  }

  get sandbox(): Sandbox {
    return this.worktrees.sandbox
  }

  get logFolder(): string {
    return this.results.logFolder
  }

  get sealedLogFolder(): string {
    return this.sealedResults.logFolder
  }

  /** The stored result of each check, where there is one that will do. It runs nothing. */
  async known(trial: Omit<Trial, 'signal'>): Promise<(CheckResult | undefined)[]> {
    return this.lookUp(await this.withKeys(trial))
  }

  /** Runs what is missing, and what fails once more. If the set-up fails, that is the only result. */
  async run(trial: Trial): Promise<CheckResult[]> {
    if (trial.checks.length === 0) return []
    const keyed = await this.withKeys(trial)
    const results = await this.complete(keyed)
    const mayPassAgain = ({ suspicion, isReused, run }: CheckResult) =>
      suspicion &&
      !isReused &&
      hasFailed(run) &&
      (!trial.trustsFailure || (suspicion.hadCompany && suspicion.showsContention))
    return results.some(mayPassAgain) ? this.complete({ ...keyed, reuse: 'passed' }) : results
  }

  /**
   * Like `run`. But if the checks rewrite tracked files, as a formatter does, the result is checked in
   * turn, and `tree` is what must be committed.
   */
  async settle(trial: Trial): Promise<{ tree: string; results: CheckResult[] }> {
    const { commit } = trial
    const results = await this.run(trial)
    const tree = results.find(({ rewrote }) => rewrote)?.rewrote
    if (!tree) return { tree: commit.tree, results }
    const rewritten = await scratchCommit(this.worktrees.repositoryFor(trial), tree, commit.id)
    const again = await this.run({ ...trial, commit: rewritten })
    if (!again.some(({ rewrote }) => rewrote)) return { tree, results: again }

    // What differs after every run, such as a timestamp, is output, and would only make tasks conflict.
    for (const key of (await this.withKeys(trial)).keys) {
      const stored = this.results.get(key)
      if (stored) this.results.set(key, { ...stored, rewrote: null })
    }
    return { tree: commit.tree, results }
  }

  private async withKeys<T extends Omit<Trial, 'signal'>>(trial: T): Promise<Keyed<T>> {
    const repository = this.worktrees.repositoryFor(trial)
    const recipe = await recipeFor(
      repository,
      trial.config,
      this.sandbox.fingerprint(trial.sandboxRules),
    )
    return { ...trial, recipe, keys: await resultKeys(repository, trial, recipe) }
  }

  private resultsOf({ sealed }: Pick<Trial, 'sealed'>): CheckResults {
    return sealed ? this.sealedResults : this.results
  }

  private lookUp(trial: Keyed<Omit<Trial, 'signal'>>): (CheckResult | undefined)[] {
    const { commit, tree, keys, config, reuse = 'passed' } = trial
    return trial.checks.map((check, index) => {
      const stored = reuse === 'none' ? undefined : this.resultsOf(trial).get(keys[index] ?? '')
      if (!stored) return undefined
      const run = { ...stored.run, name: check.name, commit: commit.id, tree }
      const result = withoutKnownFailures(
        { ...stored, run, check, isReused: true },
        config.gate.knownFailures,
      )
      return reuse === 'passed' && (hasFailed(result.run) || result.rewrote) ? undefined : result
    })
  }

  private async complete(trial: Keyed<Trial>): Promise<CheckResult[]> {
    const { signal } = trial
    const known = this.lookUp(trial)
    if (known.every((result) => result !== undefined)) return known

    const key = trial.keys[known.indexOf(undefined)] ?? ''
    const queue = this.underWay.get(key) ?? new JobQueue()
    this.underWay.set(key, queue)
    const runMissing = async () => {
      const sinceThen = this.lookUp(trial)
      if (sinceThen.every((result) => result !== undefined)) return sinceThen
      const pool = trial.sealed ? this.sealedCheckouts : this.checkouts
      const inCheckout = () => pool.use((checkout) => this.runIn(checkout, trial))
      return this.slots.run(inCheckout, signal, trial)
    }
    try {
      return await queue.run(runMissing, signal)
    } finally {
      if (queue.isIdle) this.underWay.delete(key)
    }
  }

  private async runIn(checkout: CleanCheckout, trial: Keyed<Trial>): Promise<CheckResult[]> {
    const reserved = await reservePort()
    try {
      const { environment: user } = this.worktrees.repositoryFor(trial)
      const site = {
        checkout,
        // Runners that watch by default run once where `CI` is set.
        environment: { CI: 'true', ...user, WAVEDECK_PORT: String(reserved.port) },
        store: this.worktrees.store,
        sandbox: this.sandbox,
        crowding: this.crowding,
        logFolder: this.resultsOf(trial).logFolder,
        terminal: this.terminals.forChecks(checkout.number),
      }
      const execution = new Execution(site, trial)
      const failure = await execution.open(trial.recipe)
      return failure ? [failure] : await this.runMissing(execution, trial)
    } finally {
      reserved.dispose()
    }
  }

  private async runMissing(execution: Execution, trial: Keyed<Trial>): Promise<CheckResult[]> {
    const known = this.lookUp(trial)
    const lastMissing = known.lastIndexOf(undefined)
    const fresh = new Map<string, CheckResult>()
    const results: CheckResult[] = []
    for (const [index, check] of trial.checks.entries()) {
      const key = trial.keys[index] ?? ''
      let result = known[index]
      if (!result || (result.builds && index < lastMissing)) {
        const earlier = trial.reuse === 'none' ? undefined : this.resultsOf(trial).get(key)
        const isAlone = earlier?.suspicion?.hadCompany ?? false
        const ran = this.compared(await execution.check(check, { isAlone }), earlier)
        fresh.set(key, ran)
        result = withoutKnownFailures(ran, trial.config.gate.knownFailures)
      }
      results.push(result)
      if (trial.stopsAtFailure && hasFailed(result.run)) break
    }
    const rewrote = await execution.rewrote()
    for (const [key, result] of fresh) this.resultsOf(trial).set(key, { ...result, rewrote })
    return results.map((result) => (result.isReused ? result : { ...result, rewrote }))
  }

  /**
   * A failed check is run again before it counts. If it then passes, the result says why the
   * failure is excused.
   */
  private compared(result: CheckResult, earlier: StoredResult | undefined): CheckResult {
    const { check, run, suspicion } = result
    if (!earlier?.suspicion) {
      // A linter gives the same answer again, and a time limit takes too long to find out.
      const isCertain = isStatic(result) || (run.outcome === 'timeout' && !suspicion?.hadCompany)
      return isCertain ? { ...result, suspicion: null } : result
    }
    if (hasFailed(run)) return { ...result, suspicion: null }

    const { hadCompany, showsContention } = earlier.suspicion
    if (hadCompany) this.crowding.keepAlone(check)
    const tests = failingTests(earlier)
    const wasCrowdedOut = showsContention || (hadCompany && tests.length === 0)
    return {
      ...result,
      run: { ...run, excuse: { why: wasCrowdedOut ? 'crowded' : 'flaky', tests } },
    }
  }
}
