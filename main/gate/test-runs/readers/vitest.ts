import {
  messageAt,
  SEPARATOR,
  tally,
  withFailures,
  type PrintedRun,
  type Reader,
  type TestCase,
} from '../run'

const HEADER = /^ (?:RUN|DEV) {2}v\d\S* (.+)$/
/** A project's name may come first, as `|name|` or, with colours, between spaces. */
const PROJECT = String.raw`(?:\|[^|]+\| +| \S+(?: \(\w+\))?  )?`
const FAILURE = new RegExp(String.raw`^ FAIL  ${PROJECT}(.+)$`)
const VERBOSE = new RegExp(`^ ([✓↓□]) ${PROJECT}(\\S+) > (.+)$`)
const MEASUREMENTS = /(?: \d+ms)?(?: \((?:retry|repeat) x\d+\))*(?: \d+ MB heap used)?$/

/** The default reporter names only failures. The verbose one names every test. */
export const readVitest: Reader = (lines) => {
  const headers = lines.flatMap((line, index) => (HEADER.test(line) ? index : []))
  // The output's start may have been cut off.
  const starts = headers[0] === 0 ? headers : [0, ...headers]
  return starts.flatMap(
    (start, index) => readRun(lines.slice(start, starts[index + 1]), start) ?? [],
  )
}

function readRun(lines: string[], offset: number): PrintedRun | undefined {
  const folder = HEADER.exec(lines[0] ?? '')?.[1]
  const end = lines.findLastIndex(
    (line, index) =>
      /^ +Tests {2}\S/.test(line) &&
      /^ Test Files {2}/.test(lines[index - 1] ?? '') &&
      lines.slice(index + 1, index + 4).some((next) => next.startsWith('   Start at  ')),
  )
  if (end === -1 && folder === undefined) return undefined

  const listed: TestCase[] = []
  const failures: TestCase[] = []
  const brokenFiles = new Set<string>()
  const failedSuites = new Set<string>()
  let section: string | undefined
  let previous = ''
  for (const [index, line] of lines.slice(0, end === -1 ? undefined : end).entries()) {
    section = /^⎯+ (Failed Suites|Failed Tests|Unhandled Errors)/.exec(line)?.[1] ?? section
    const title = section && FAILURE.exec(line)?.[1]
    const [, mark, listedFile = '', name = ''] = VERBOSE.exec(line) ?? []
    if (mark && !section) {
      const outcome = mark === '✓' ? 'passed' : 'skipped'
      listed.push({ name: name.replace(MEASUREMENTS, ''), outcome, files: [listedFile] })
    }
    // A test is named again for each of its errors.
    if (!title || title === previous) continue
    previous = title
    const [file = '', ...names] = title.split(SEPARATOR)
    if (names.length === 0) brokenFiles.add(title)
    else {
      if (section === 'Failed Suites') failedSuites.add(title)
      // Tests that fail alike are named together, above one error.
      const below = lines.slice(index + 1, index + 50).findIndex((each) => !FAILURE.test(each))
      const message = messageAt(lines, index + 1 + below, /^ ❯ |^⎯|^ FAIL /)
      failures.push({ name: names.join(SEPARATOR), outcome: 'failed', files: [file], message })
    }
  }

  const count = tally(lines[end] ?? '')
  return {
    runner: 'vitest',
    passed: count('passed'),
    failed: count('failed') + failedSuites.size,
    skipped: count('skipped', 'todo', 'expected fail'),
    broken: brokenFiles.size,
    tests: withFailures(listed, failures),
    isCutShort: end === -1 && !lines.some((line) => line.startsWith('No test files found')),
    folder,
    span: [folder ? offset : offset + end, offset + Math.max(0, end)],
  }
}
