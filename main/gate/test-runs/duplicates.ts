import { countsOf, SEPARATOR, withFailures, type Run, type TestCase } from './run'

export function hasAllNames(run: Run): boolean {
  const listed = countsOf(run.tests)
  const isListed = listed.passed === run.passed && listed.failed === run.failed
  return !run.isCutShort && isListed && listed.skipped >= run.skipped
}

/** A run that was both printed and written to a file counts once, with the better of its two lists. */
export function mergeDuplicates(printed: Run[], written: Run[]): Run[] {
  const printedNames = new Set(printed.flatMap(({ tests }) => tests.flatMap(keysOf)))
  const unnamed = new Set(printed.filter((run) => !hasAllNames(run)))

  const completed = new Map<Run, Run>()
  const others: Run[] = []
  for (const report of written) {
    const twin = [...unnamed].find((run) => hasSameCounts(run, report))
    const named = report.tests.filter((test) => keysOf(test).some((key) => printedNames.has(key)))
    if (twin) {
      unnamed.delete(twin)
      completed.set(twin, withNamesOf(report, twin))
    } else if (named.length * 2 <= report.tests.length) others.push(report)
  }

  // Go without -v prints no counts, so a report that has the same packages replaces what it printed.
  const packages = new Set(others.flatMap(({ tests }) => tests.map(({ goPackage }) => goPackage)))
  packages.delete(undefined)
  const kept = printed.filter(({ runner }) => runner !== 'go' || packages.size === 0)
  return [...kept.map((run) => completed.get(run) ?? run), ...others]
}

/** Formats differ in how they join a test's name to its suites', and in whether they do. */
function keysOf({ name }: TestCase): string[] {
  const parts = name.split(SEPARATOR)
  return [parts.join(' '), parts.at(-1)?.replace(/^.*::/, '') ?? '']
}

function hasSameCounts(run: Run, report: Run): boolean {
  const total = ({ passed, failed, skipped }: Run) => passed + failed + skipped
  const agree = run.passed === report.passed || total(run) === total(report)
  return run.runner !== 'go' && agree && run.failed > 0 === report.failed > 0
}

/** The runner's own counts and failures are kept, since a report may count a file or a to-do as a test. */
function withNamesOf(report: Run, run: Run): Run {
  const failures = run.tests.filter(({ outcome }) => outcome === 'failed')
  return { ...run, tests: withFailures(report.tests, failures) }
}
