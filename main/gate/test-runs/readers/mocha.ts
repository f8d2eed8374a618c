import {
  messageAt,
  SEPARATOR,
  Suites,
  withFailures,
  type PrintedRun,
  type Reader,
  type TestCase,
} from '../run'

const PASSING = /^ {2}(\d+) passing \(\d+(?:ms|s|m|h)\)$/
const LISTED = /^((?: {2})+)(?:([✔✓√])|(-)|\d+\)) (.*?)(?: \(\d+ms\))?$/
const DOTS = /^ {2}[.․,!]+/
/** How a package manager announces the next script. */
const NEXT_SCRIPT = /^(> \S+@\S* \S|> \S+$|\$ \S)/
const LOAD_ERROR =
  /^ Exception during run: |^\s+at .*[\\/]mocha[\\/]lib[\\/].*(esm-utils|mocha\.js)/

/** The spec reporter names every test, and the dot reporter only failures. */
export const readMocha: Reader = (lines) => {
  const summaries = lines.flatMap((line, index) => (PASSING.test(line) ? index : []))
  if (summaries.length === 0) return loadFailure(lines)

  const runs: PrintedRun[] = []
  let outline = new Outline()
  let index = 0
  for (const [position, summary] of summaries.entries()) {
    if (summary < index) continue
    for (; index < summary; index++) outline.read(lines[index] ?? '', index)
    const passed = Number(PASSING.exec(lines[index++] ?? '')?.[1])
    const next = summaries[position + 1]
    const after = lines.slice(index, next)
    // A summary that does not match the tests so far, and has more tests after it, is a test's own
    // output.
    const isReal =
      next === undefined || outline.shows(passed) || after.some((line) => NEXT_SCRIPT.test(line))
    if (!isReal) continue

    const number = (word: string) => {
      const count = new RegExp(`^ {2}(\\d+) ${word}$`).exec(lines[index] ?? '')?.[1]
      if (count) index++
      return Number(count ?? 0)
    }
    const [skipped, failed] = [number('pending'), number('failing')]
    const { failures, length } = readFailures(lines.slice(index, next), failed)
    index += length
    runs.push({
      runner: 'mocha',
      passed,
      failed,
      skipped,
      broken: 0,
      tests: withFailures(outline.testsWith(skipped), failures),
      isUncertain: outline.isEmpty,
      span: [outline.start ?? summary, index - 1],
    })
    outline = new Outline()
  }
  return runs
}

/** A file that does not load ends the whole run. */
function loadFailure(lines: string[]): PrintedRun[] {
  const at = lines.findIndex((line) => LOAD_ERROR.test(line))
  const nothing = { passed: 0, failed: 0, skipped: 0, tests: [] }
  return at === -1
    ? []
    : [{ runner: 'mocha', ...nothing, broken: 1, isCutShort: true, span: [at, at] }]
}

class Outline {
  start: number | undefined
  private readonly tests: TestCase[] = []
  private readonly suites = new Suites()
  private titles: { indent: number; name: string }[] = []
  private ticks = 0
  private dots = 0

  read(line: string, index: number): void {
    this.dots += DOTS.exec(line)?.[0].replace(/[^.․]/g, '').length ?? 0
    const [, spaces, passed, skipped, name = ''] = LISTED.exec(line) ?? []
    if (spaces === undefined) {
      const indent = line.search(/\S/)
      if (indent > 0 && indent % 2 === 0) this.titles.push({ indent, name: line.trim() })
      return
    }
    // An indented line is a suite only if a test follows inside it. Otherwise a test printed it.
    for (const title of this.titles)
      if (title.indent < spaces.length) this.suites.enter(title.indent, title.name)
    this.titles = []
    const outcome = passed ? 'passed' : skipped ? 'skipped' : 'failed'
    this.tests.push({ name: this.suites.nameOf(spaces.length, name), outcome })
    if (!passed) return
    this.ticks++
    this.start ??= index
  }

  get isEmpty(): boolean {
    return this.tests.length + this.dots === 0
  }

  shows(passed: number): boolean {
    return this.ticks === passed || (this.ticks === 0 && this.dots === passed)
  }

  /** Any bulleted list looks like pending tests. */
  testsWith(skipped: number): TestCase[] {
    return skipped > 0 ? this.tests : this.tests.filter(({ outcome }) => outcome !== 'skipped')
  }
}

/** Each has its number, then its suites and its name on lines of their own, then the error. */
function readFailures(lines: string[], count: number) {
  const failures: TestCase[] = []
  let length = 0
  for (let index = 0; index < lines.length && failures.length < count; index++) {
    const number = `  ${failures.length + 1}) `
    if (!lines[index]?.startsWith(number)) continue
    const names = [lines[index]?.slice(number.length) ?? '']
    while (lines[index + 1]?.startsWith(' '.repeat(5 + 2 * names.length)))
      names.push(lines[++index]?.trim() ?? '')

    let end = index + 1
    while (/^ {3}/.test(lines[end] ?? '')) end++
    const error = lines.slice(index + 1, end)
    const frame = error.map((line) => /at Context\.\S+ \((.+):\d+:\d+\)$/.exec(line)).find(Boolean)
    failures.push({
      name: names.join(SEPARATOR).replace(/:$/, ''),
      outcome: 'failed',
      files: frame?.slice(1),
      message: messageAt(error, 0, /^\S/),
    })
    length = end
    index = end - 1
  }
  return { failures, length }
}
