import type { CheckRun } from '#contract/evidence'
import { withFilesOf } from '../../git/changed-files'
import type { Commit } from '../../git/commit'
import type { Checkout } from '../../git/core'
import { outputTail } from '../check-log'
import type { CheckResult } from '../check-results'
import { hasFailed, type Check } from '../checks'
import type { Submission, TrialOptions } from '../proofs/proof'
import { hasTestName, isStatic, isTestFile, runsTests } from '../proofs/test-side'
import { looksLikeBuildError } from '../test-runs/build-error'
import { focusedCommand } from '../test-runs/focus'
import type { TestReport } from '../test-runs/report'

const OUTPUT_BYTES = 100_000

export type TestBench = Pick<Submission, 'repository' | 'run' | 'logFolder'>

export interface TestRun {
  runs: CheckRun[]
  hasFailed: boolean
  /** Something did not build or load. */
  isBroken: boolean
  /** Only the chosen files ran. Otherwise `tests` has all of the project's. */
  isNarrow: boolean
  tests: TestReport['tests']
  hasAllNames: boolean
  /** Null where the runner is not known. */
  passed: number | null
  /** The end of what the failing commands printed. */
  output: string
}

export function isSuite(result: CheckResult): boolean {
  return runsTests(result) && !isStatic(result)
}

/** A `verify:` command often names a file that only the work has, so the project's own suites go first. */
export function suitesIn(results: CheckResult[]): CheckResult[] {
  const suites = results.filter(isSuite)
  const named = suites.filter(({ check }) => check.name !== null)
  return named.length > 0 ? named : suites
}

/** A command of one of these suites that runs only the tests among `files`, if its runner allows that. */
export async function narrowCheck(
  repository: Checkout,
  commit: Commit,
  { suites, files }: { suites: CheckResult[]; files: string[] },
): Promise<Check | undefined> {
  const tests = files.filter(isTestFile)
  const testFiles = tests.some(hasTestName) ? tests.filter(hasTestName) : tests
  for (const { check, report } of suites) {
    const command =
      report &&
      (await withFilesOf(repository, commit.id, (readFile) =>
        focusedCommand({ command: check.command, report, testFiles, readFile }),
      ))
    if (command) return { ...check, command }
  }
  return undefined
}

/** Runs the tests in `files`, after the builds. `usual` are the checks' results on a commit like this one, which tell builds from suites. */
export async function runTestFiles(
  { repository, run, logFolder }: TestBench,
  commit: Commit,
  { usual, files, options }: { usual: CheckResult[]; files: string[]; options: TrialOptions },
): Promise<TestRun> {
  const suites = suitesIn(usual)
  const builds = usual.filter((each) => each.builds && !isSuite(each)).map(({ check }) => check)
  const runAfterBuilds = (tests: Check[]) =>
    run(commit, tests.length > 0 ? [...builds, ...tests] : [], options)

  // Tests inside a source file cannot be chosen by its name.
  const narrow = files.every((file) => isTestFile(file) || !file.endsWith('.rs'))
    ? await narrowCheck(repository, commit, { suites, files })
    : undefined
  let results = narrow ? await runAfterBuilds([narrow]) : []
  const isNarrow = results.some(({ check, report }) => check === narrow && report)
  if (!isNarrow) results = await runAfterBuilds(suites.map(({ check }) => check))

  const failing = results.filter((result) => hasFailed(result.run))
  const outputOf = ({ run }: CheckResult) => outputTail(logFolder, run.id, OUTPUT_BYTES)
  const reports = results.flatMap(({ report }) => report ?? [])
  const excused = new Set(results.flatMap(({ run }) => run.excuse?.tests ?? []))
  return {
    runs: results.map((result) => result.run),
    hasFailed: failing.length > 0,
    isBroken: failing.some((result) =>
      result.report?.failed
        ? result.report.broken > 0
        : builds.includes(result.check) ||
          (result.report?.broken ?? 0) > 0 ||
          looksLikeBuildError(outputOf(result)),
    ),
    isNarrow,
    tests: reports
      .flatMap(({ tests }) => tests)
      .filter(({ name, outcome }) => outcome !== 'failed' || !excused.has(name)),
    hasAllNames: reports.length > 0 && reports.every(({ hasAllNames }) => hasAllNames),
    passed: reports.length > 0 ? reports.reduce((sum, { passed }) => sum + passed, 0) : null,
    output: failing.map(outputOf).join('\n'),
  }
}
