import fs from 'node:fs'
import type { CheckRun } from '#contract/evidence'
import type { Sandbox } from '../../agents/sandbox/sandbox'
import { rewrittenTree } from '../../git/trees'
import { SPEC_FOLDER } from '../../specs/paths'
import type { Environment } from '../../system/environment'
import type { Program } from '../../system/programs/shell'
import type { ProjectStore } from '../../system/project-store'
import type { Terminal } from '../../terminal/terminal'
import type { CleanCheckout, Recipe } from '../../worktrees/clean/clean-checkout'
import { confined } from '../../worktrees/confine'
import { outputTail } from '../check-log'
import type { CheckResult } from '../check-results'
import { hasFailed, runCheck, SET_UP, type Check } from '../checks'
import { writeInto } from '../sealed/store'
import { withReporting } from '../test-runs/environment'
import { readTestReport } from '../test-runs/read'
import { CONTENTION, type Crowding } from './crowding'
import type { Trial } from './trial'

/** The end of a longer log still has the runner's totals. */
const REPORT_BYTES = 32 * 1024 * 1024
const BY_PRODUCT = /cache|coverage|\.(log|tsbuildinfo|xml|pyc)$/i
const FRESH = { version: 1, rewrote: null, suspicion: null, isReused: false } as const

interface Site {
  checkout: CleanCheckout
  environment: Environment
  store: ProjectStore
  sandbox: Sandbox
  crowding: Crowding
  logFolder: string
  /** Shows the output as it comes. */
  terminal: Terminal
}

/** One trial's commands, in one clean checkout. */
export class Execution {
  constructor(
    private readonly site: Site,
    private readonly trial: Trial,
  ) {}

  /** Gives the set-up's result if it failed. */
  async open(recipe: Recipe): Promise<CheckResult | undefined> {
    const { checkout, environment } = this.site
    let failure: CheckResult | undefined
    // What it makes serves many tasks, so it must not be named after one of them.
    const own = { ...environment, WAVEDECK_TASK_ID: `checks${checkout.name}` }
    await checkout.processes.end()
    await checkout.open(this.trial.commit.id, environment, recipe, async (command) => {
      const check = { name: SET_UP, command }
      const run = await this.execute(check, own, this.trial.config.gate.timeoutMs)
      if (hasFailed(run)) failure = { ...FRESH, check, run, report: null, builds: false }
      return !failure
    })
    if (this.trial.sealed) writeInto(checkout.folder, this.trial.sealed.files)
    return failure
  }

  async check(check: Check, { isAlone }: { isAlone: boolean }): Promise<CheckResult> {
    const { checkout, environment, crowding, logFolder } = this.site
    const { signal, config, timeoutMs = config.gate.timeoutMs } = this.trial
    const { folder } = checkout
    const reportFolder = `${folder}.reports`
    fs.rmSync(reportFolder, { recursive: true, force: true })
    fs.mkdirSync(reportFolder)
    const own = check.task ? { ...environment, WAVEDECK_TASK_ID: check.task } : environment
    const before = new Set(await checkout.newFiles(own))
    const { value: run, hadCompany } = await crowding.run(check, { isAlone, signal }, () =>
      this.execute(check, withReporting(own, reportFolder), timeoutMs),
    )

    const newFiles = (await checkout.newFiles(own)).filter((entry) => !before.has(entry))
    const output = outputTail(logFolder, run.id, REPORT_BYTES)
    const report = await readTestReport({ output, folder, reportFolder, newFiles })
    const tests = report && {
      passed: report.passed,
      // To a person, a file of tests that does not load has failed.
      failed: report.failed + report.broken,
      skipped: report.skipped,
    }
    const builds = !report && newFiles.some((entry) => !BY_PRODUCT.test(entry))
    const suspicion = hasFailed(run)
      ? { hadCompany, showsContention: CONTENTION.test(output) }
      : null
    return { ...FRESH, check, run: { ...run, tests }, report, builds, suspicion }
  }

  /** The tree that the checks have left, if they rewrote tracked files. */
  async rewrote(): Promise<string | null> {
    const { checkout, environment } = this.site
    // Finding that out would store the sealed files in Git.
    if (this.trial.sealed) return null
    return (await rewrittenTree({ folder: checkout.folder, environment }, SPEC_FOLDER)) ?? null
  }

  private async execute(
    check: Check,
    environment: Environment,
    timeoutMs: number,
  ): Promise<CheckRun> {
    const { checkout, store, logFolder, terminal } = this.site
    const { commit, tree, signal, subject } = this.trial
    const { folder, processes } = checkout
    this.trial.onStart?.(check.command)
    terminal.note(`${subject ?? commit.id.slice(0, 7)} $ ${check.command}`)
    const site = {
      ...{ tree, logFolder, timeoutMs },
      checkout: { folder, environment: confined(environment, store, folder) },
      commit: commit.id,
      enclose: (program: Program) => this.site.sandbox.enclose(program, this.trial.sandboxRules),
      onOutput: (text: string) => terminal.print(text),
    }
    const run = await runCheck(check, site, processes, signal)
    terminal.note(`${run.outcome}, after ${(run.durationMs / 1000).toFixed(1)} s`)
    return run
  }
}
