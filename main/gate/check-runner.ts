import fs from 'node:fs'
import type { CheckRun } from '#contract/evidence'
import type { Commit } from '../git/commit'
import { rewrittenTree, scratchCommit } from '../git/trees'
import type { Config } from '../specs/config/model'
import { SPEC_FOLDER } from '../specs/paths'
import { JobQueue } from '../system/async'
import type { Environment } from '../system/environment'
import { reservePort } from '../system/loopback'
import type { ProjectSettings } from '../tasks/project-settings'
import type { CleanCheckout, Recipe } from '../worktrees/clean/clean-checkout'
import { CleanCheckouts, recipeFor } from '../worktrees/clean/pool'
import { confined } from '../worktrees/confine'
import type { Worktrees } from '../worktrees/worktrees'
import { logFile, readLogEnd } from './check-log'
import { CheckResults, type CheckResult, type ResultKey } from './check-results'
import { hasFailed, identityOf, runCheck, SET_UP, type Check } from './checks'
import { withReporting } from './test-runs/environment'
import { readTestReport } from './test-runs/read'

/** The end of a longer log still has the runner's totals. */
const REPORT_BYTES = 32 * 1024 * 1024
const BY_PRODUCT = /cache|coverage|\.(log|tsbuildinfo|xml|pyc)$/i

/** Checks to run on one commit, in order. A later one sees what an earlier one built. */
export interface Trial {
  commit: Commit
  tree: CheckRun['tree']
  checks: Check[]
  config: Config
  /** The user's environment, with the change's and the task's names where there are any. */
  environment: Environment
  signal: AbortSignal
  /** Which stored results will do. By default those that passed, since a failure may have been mended from outside. */
  reuse?: 'passed' | 'any' | 'none'
  stopsAtFailure?: boolean
  timeoutMs?: number
  onStart?(command: string): void
}

/** The one answer to "has this passed?": from the store, or else from a run on a clean checkout. */
export class CheckRunner {
  /** Limits how many heavy commands run at once. Set-up and a lead's commands wait here too. */
  readonly queue: JobQueue
  readonly checkouts: CleanCheckouts
  readonly results: CheckResults
  /** By tree, so that two who need the same result do not both run it. */
  private readonly underWay = new Map<string, JobQueue>()

  constructor(
    settings: Pick<ProjectSettings, 'config'>,
    private readonly worktrees: Worktrees,
  ) {
    this.queue = new JobQueue(() => settings.config.gate.maxParallel)
    this.checkouts = new CleanCheckouts(worktrees)
    this.results = new CheckResults(worktrees.store.file('checks'))
  }

  get logFolder(): string {
    return this.results.logFolder
  }

  /** The stored result of each check, where there is one that will do. It runs nothing. */
  async known(trial: Omit<Trial, 'signal'>): Promise<(CheckResult | undefined)[]> {
    return this.lookUp(trial, await this.recipeOf(trial))
  }

  /** Runs what is missing. If the set-up fails, that is the only result. */
  async run(trial: Trial): Promise<CheckResult[]> {
    if (trial.checks.length === 0) return []
    const recipe = await this.recipeOf(trial)
    const complete = () => {
      const known = this.lookUp(trial, recipe)
      return known.every((result) => result !== undefined) ? known : undefined
    }
    const runMissing = () =>
      this.queue.run(
        () => this.checkouts.use((checkout) => this.runIn(checkout, trial, recipe)),
        trial.signal,
      )
    return complete() ?? this.alone(trial, async () => complete() ?? runMissing())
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
    const recipe = await this.recipeOf(trial)
    for (const result of results)
      this.results.set(keyOf(trial, recipe, result.check), { ...result, rewrote: null })
    return { tree: commit.tree, results }
  }

  private recipeOf(trial: Pick<Trial, 'environment' | 'config'>): Promise<Recipe> {
    return recipeFor(this.worktrees.repositoryFor(trial), trial.config)
  }

  private lookUp(trial: Omit<Trial, 'signal'>, recipe: Recipe): (CheckResult | undefined)[] {
    const { commit, tree, reuse = 'passed' } = trial
    return trial.checks.map((check) => {
      const stored = reuse === 'none' ? undefined : this.results.get(keyOf(trial, recipe, check))
      if (!stored || (reuse === 'passed' && (hasFailed(stored.run) || stored.rewrote)))
        return undefined
      const run = { ...stored.run, name: check.name, commit: commit.id, tree }
      return { ...stored, run, check, isReused: true }
    })
  }

  private async alone<T>({ commit: { tree }, signal }: Trial, job: () => Promise<T>): Promise<T> {
    const queue = this.underWay.get(tree) ?? new JobQueue()
    this.underWay.set(tree, queue)
    try {
      return await queue.run(job, signal)
    } finally {
      if (queue.isIdle) this.underWay.delete(tree)
    }
  }

  private async runIn(
    checkout: CleanCheckout,
    trial: Trial,
    recipe: Recipe,
  ): Promise<CheckResult[]> {
    const reserved = await reservePort()
    try {
      await checkout.processes.end()
      const { environment: user } = this.worktrees.repositoryFor(trial)
      // Runners that watch by default run once where this is set.
      const environment = { CI: 'true', ...user, WAVEDECK_PORT: String(reserved.port) }
      const failure = await this.open(checkout, { ...trial, environment }, recipe)
      if (failure) return [failure]

      const known = this.lookUp(trial, recipe)
      const lastMissing = known.lastIndexOf(undefined)
      const results: CheckResult[] = []
      for (const [index, check] of trial.checks.entries()) {
        const stored = known[index]
        const isNeeded = !stored || (stored.builds && index < lastMissing)
        const result = isNeeded
          ? await this.runOne(checkout, { ...trial, environment }, check)
          : stored
        results.push(result)
        if (trial.stopsAtFailure && hasFailed(result.run)) break
      }

      const rewrote =
        (await rewrittenTree({ folder: checkout.folder, environment }, SPEC_FOLDER)) ?? null
      for (const result of results.filter(({ isReused }) => !isReused))
        this.results.set(keyOf(trial, recipe, result.check), Object.assign(result, { rewrote }))
      return results
    } finally {
      reserved.dispose()
    }
  }

  /** Gives the set-up's result if it failed. */
  private async open(
    checkout: CleanCheckout,
    trial: Trial,
    recipe: Recipe,
  ): Promise<CheckResult | undefined> {
    let failure: CheckResult | undefined
    // What it makes serves many tasks, so it must not be named after one of them.
    const environment = { ...trial.environment, WAVEDECK_TASK_ID: `checks${checkout.name}` }
    await checkout.open(trial.commit.id, trial.environment, recipe, async (command) => {
      const check = { name: SET_UP, command }
      const run = await this.execute(
        checkout,
        { ...trial, environment, timeoutMs: undefined },
        check,
      )
      if (hasFailed(run))
        failure = {
          version: 1,
          check,
          run,
          report: null,
          rewrote: null,
          builds: false,
          isReused: false,
        }
      return !failure
    })
    return failure
  }

  private async runOne(checkout: CleanCheckout, trial: Trial, check: Check): Promise<CheckResult> {
    const { folder } = checkout
    const reportFolder = `${folder}.reports`
    fs.rmSync(reportFolder, { recursive: true, force: true })
    fs.mkdirSync(reportFolder)
    const own = check.task
      ? { ...trial.environment, WAVEDECK_TASK_ID: check.task }
      : trial.environment
    const before = new Set(await checkout.newFiles(own))
    const run = await this.execute(
      checkout,
      { ...trial, environment: withReporting(own, reportFolder) },
      check,
    )

    const newFiles = (await checkout.newFiles(own)).filter((entry) => !before.has(entry))
    const output = readLogEnd(logFile(this.logFolder, run.id), REPORT_BYTES)?.text ?? ''
    const report = await readTestReport({ output, folder, reportFolder, newFiles })
    const tests = report && {
      passed: report.passed,
      failed: report.failed,
      skipped: report.skipped,
    }
    const builds = !report && newFiles.some((entry) => !BY_PRODUCT.test(entry))
    return {
      version: 1,
      check,
      run: { ...run, tests },
      report,
      rewrote: null,
      builds,
      isReused: false,
    }
  }

  private execute(
    { folder, processes }: CleanCheckout,
    trial: Trial,
    check: Check,
  ): Promise<CheckRun> {
    const { commit, tree, config, signal } = trial
    trial.onStart?.(check.command)
    const site = {
      checkout: { folder, environment: confined(trial.environment, this.worktrees.store, folder) },
      commit: commit.id,
      tree,
      logFolder: this.logFolder,
      timeoutMs: trial.timeoutMs ?? config.gate.timeoutMs,
    }
    return runCheck(check, site, processes, signal)
  }
}

function keyOf(
  { commit, environment }: Omit<Trial, 'signal'>,
  recipe: Recipe,
  check: Check,
): ResultKey {
  return {
    tree: commit.tree,
    check: identityOf(check, environment.WAVEDECK_TASK_ID),
    recipe: recipe.digest,
  }
}

/** The environment of a group's checks, and of one of its jobs' where that is given. */
export function environmentFor(
  environment: Environment,
  change: string,
  task?: string,
): Environment {
  return { ...environment, WAVEDECK_CHANGE: change, ...(task && { WAVEDECK_TASK_ID: task }) }
}
