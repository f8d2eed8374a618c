import type { CheckResult } from '../check-results'

/** The names of a check's failing tests, if those are the whole reason why it failed. */
export function failingTests({ run, report }: Pick<CheckResult, 'run' | 'report'>): string[] {
  if (run.outcome !== 'failed' || !report || report.broken > 0) return []
  const names = report.tests.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name)
  return names.length >= report.failed ? names : []
}

/** A check passes if it failed only by tests that the user has accepted. Those count as skipped in any case. */
export function withoutKnownFailures(result: CheckResult, known: string[]): CheckResult {
  const { run, report } = result
  const isKnown = ({ name, outcome }: { name: string; outcome: string }) =>
    outcome === 'failed' && known.includes(name)
  const excused = report?.tests.filter(isKnown) ?? []
  if (!report || excused.length === 0) return result

  const counts = {
    passed: report.passed,
    failed: Math.max(0, report.failed - excused.length),
    skipped: report.skipped + excused.length,
  }
  const tests = report.tests.map((test) =>
    isKnown(test) ? { ...test, outcome: 'skipped' as const } : test,
  )
  const failing = failingTests(result)
  const passes = failing.length > 0 && failing.every((name) => known.includes(name))
  return {
    ...result,
    report: { ...report, ...counts, tests },
    run: passes ? { ...run, outcome: 'passed', excuse: { why: 'known', tests: failing } } : run,
  }
}
