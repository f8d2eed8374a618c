import {
  messageAt,
  SEPARATOR,
  Suites,
  tally,
  withFailures,
  type PrintedRun,
  type Reader,
  type TestCase,
} from '../run'

/** A project's name may come before the file, and measurements after it. */
const FILE = /^ ?(?:PASS|FAIL) +(?:\S+ +)??(\S+\.\w+|.+\.\w+)(?: \([^()]*\))?$/
const LISTED = /^( +)(?:(✓|√)|✕|×|(○ skipped|✎ todo)) (.*?)(?: \([\d.]+ m?s\))?$/
const NOT_A_TEST = /^(Console|Cannot log after tests are done.*|process\.exit called with .*)$/

/** Passing tests are named only for a single file, or with `--verbose`. */
export const readJest: Reader = (lines) => {
  const runs: PrintedRun[] = []
  let start = 0
  for (const [index, line] of lines.entries()) {
    const isSummary =
      line.startsWith('Test Suites: ') &&
      lines[index + 1]?.startsWith('Tests: ') &&
      lines[index + 2]?.startsWith('Snapshots: ')
    if (!isSummary && !line.startsWith('No tests found, exiting with code')) continue
    const { tests, broken, first } = readFiles(lines.slice(start, index))
    const count = tally(isSummary ? (lines[index + 1] ?? '') : '')
    runs.push({
      runner: 'jest',
      passed: count('passed'),
      failed: count('failed'),
      skipped: count('skipped', 'todo'),
      broken,
      tests,
      isCutShort: /\d+ of \d+ total/.test(line) && !line.includes('skipped'),
      span: [first === undefined ? index : start + first, index],
    })
    start = index + 1
  }
  return runs
}

function readFiles(lines: string[]) {
  const listed: TestCase[] = []
  const failures = new Map<string, TestCase>()
  const brokenFiles = new Set<string>()
  let first: number | undefined
  let file: string | undefined
  let suites: Suites | undefined

  for (const [index, line] of lines.entries()) {
    if (line === 'Summary of all failing tests') break
    const header = FILE.exec(line)?.[1]
    if (header) {
      ;[file, suites] = [header, new Suites()]
      first ??= index
      continue
    }
    if (file === undefined) continue

    const title = /^ {2}● (.+)$/.exec(line)?.[1]
    if (title || !line.startsWith('  ')) suites = undefined
    if (title === 'Test suite failed to run') brokenFiles.add(file)
    else if (title && !NOT_A_TEST.test(title)) {
      const name = title.replaceAll(' › ', SEPARATOR)
      const message = messageAt(lines, index + 1, /^ {2}● |^\S|^[ >]+\d+ \|/)
      failures.set(`${file}\n${name}`, { name, outcome: 'failed', files: [file], message })
    } else if (suites) {
      const [, spaces, passed, skipped, name = ''] = LISTED.exec(line) ?? []
      if (spaces === undefined) suites.enter(line.search(/\S/), line.trim())
      else {
        const outcome = passed ? 'passed' : skipped ? 'skipped' : 'failed'
        listed.push({ name: suites.nameOf(spaces.length, name), outcome, files: [file] })
      }
    }
  }
  return { tests: withFailures(listed, [...failures.values()]), broken: brokenFiles.size, first }
}
