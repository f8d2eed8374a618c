import type { CheckRun } from '#contract/evidence'
import { commitWithEdits } from '../../git/trees'
import { outputTail } from '../check-log'
import type { CheckResult } from '../check-results'
import { hasFailed, type Check } from '../checks'
import { narrowCheck } from '../running/test-files'
import { looksLikeBuildError } from '../test-runs/build-error'
import type { Breakage } from './breakages'
import type { Submission } from './proof'

/** Broken code may never end. It gets this many times the usual duration, and some more for a busy machine. */
const TIMEOUT_FACTOR = 3
const SLACK_MS = 10_000

export interface Reaction {
  /** `unclear` is code that did not build, lint or end, which says nothing about the tests. */
  kind: 'noticed' | 'missed' | 'unclear'
  test?: string
  isByNewTest?: boolean
}

/** Runs a commit's tests on broken versions of its code. */
export class TestProbe {
  readonly runs: CheckRun[] = []

  private constructor(
    private readonly submission: Submission,
    private readonly builds: CheckResult[],
    /** Quickest first. */
    private readonly suites: CheckResult[],
    /** Commands that run only the changed test files. */
    private narrow: Check[],
    private readonly oldNames: Set<string> | undefined,
  ) {}

  static async open(
    submission: Submission,
    results: CheckResult[],
    suites: CheckResult[],
  ): Promise<TestProbe> {
    const { repository, base, head, files } = submission
    const changed = files.flatMap((file) => (file.new ? file.path : []))
    const narrow = await narrowCheck(repository, head, { suites, files: changed })

    const reports = (
      await submission.known(
        base,
        suites.map(({ check }) => check),
      )
    ).flatMap((result) => result?.report ?? [])
    const hasNames = reports.length > 0 && reports.every(({ hasAllNames }) => hasAllNames)
    return new TestProbe(
      submission,
      results.filter((result) => result.builds && !suites.includes(result)),
      suites.toSorted((a, b) => a.run.durationMs - b.run.durationMs),
      narrow ? [narrow] : [],
      hasNames ? new Set(reports.flatMap(({ tests }) => tests.map(({ name }) => name))) : undefined,
    )
  }

  get isNarrow(): boolean {
    return this.narrow.length > 0
  }

  async try(breakage: Breakage, { isWide }: { isWide: boolean }): Promise<Reaction> {
    const { repository, head } = this.submission
    const isNarrow = this.isNarrow && !isWide
    const commit = await commitWithEdits(repository, head.id, breakage.edits)
    const tests = isNarrow ? this.narrow : this.suites.map(({ check }) => check)
    const last = await this.run(commit, tests)
    if (!last || !tests.includes(last.check)) return { kind: 'unclear' }

    // With no test passing, the command itself may be at fault. It is trusted once it passes on the real code.
    if (isNarrow && !last.report?.passed && !(await this.passesOnHead(tests, 1))) {
      this.narrow = []
      return this.try(breakage, { isWide })
    }
    if (!hasFailed(last.run)) return { kind: 'missed' }
    if (last.run.outcome === 'timeout') return { kind: 'unclear' }
    // Where the suites passed only on merged code, they might fail on this commit as it is.
    if (this.isBorrowed && !(await this.passesOnHead(tests))) return { kind: 'unclear' }
    return isNarrow || this.suites.some(({ check, report }) => check === last.check && report)
      ? this.fromReport(last, isNarrow)
      : this.fromOutput(last)
  }

  private fromReport({ report }: CheckResult, isNarrow: boolean): Reaction {
    if (!report?.failed) return { kind: 'unclear' }
    const failing = report.tests.filter(({ outcome }) => outcome === 'failed')
    const changed = new Set(this.submission.files.map(({ path }) => path))
    const own = failing.find(({ name, file }) =>
      this.oldNames ? !this.oldNames.has(name) : file === null || changed.has(file),
    )
    return {
      kind: 'noticed',
      test: (own ?? failing[0])?.name,
      isByNewTest: own !== undefined || (isNarrow && !this.oldNames),
    }
  }

  private fromOutput({ run }: CheckResult): Reaction {
    const output = outputTail(this.submission.logFolder, run.id, 100_000)
    return looksLikeBuildError(output)
      ? { kind: 'unclear' }
      : { kind: 'noticed', isByNewTest: true }
  }

  private get isBorrowed(): boolean {
    return this.suites.some(({ run }) => run.tree === 'merged')
  }

  private async passesOnHead(tests: Check[], atLeast = 0): Promise<boolean> {
    const last = await this.run(this.submission.head, tests)
    return last !== undefined && !hasFailed(last.run) && (last.report?.passed ?? 0) >= atLeast
  }

  private async run(commit: Submission['head'], tests: Check[]): Promise<CheckResult | undefined> {
    const longest = Math.max(...[...this.builds, ...this.suites].map(({ run }) => run.durationMs))
    const checks = [...this.builds.map(({ check }) => check), ...tests]
    const options = {
      reuse: 'any',
      trustsFailure: true,
      stopsAtFailure: true,
      timeoutMs: longest * TIMEOUT_FACTOR + SLACK_MS,
    } as const
    const results = await this.submission.run(commit, checks, options)
    const last = results.find(({ run }) => hasFailed(run)) ?? results.at(-1)
    if (last) this.runs.push(last.run)
    return last
  }
}
