import { z } from 'zod'
import { parseJson } from '../../../system/json'
import { countsOf, type PrintedRun, type Reader, type TestCase } from '../run'

/** These follow whatever a test printed without a line end. */
const STARTED = /=== (RUN|CONT|NAME|PAUSE) +(\S+)$/
const ENDED = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/
const PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)(?:[\t ](.*))?$/
const MESSAGE = /^ +\S+\.go:\d+: |^panic: /
const MESSAGE_LINES = 6

const eventSchema = z.object({ Package: z.string(), Output: z.string() })

/** One run for each package. Passing tests are counted only with `-v` or `-json`. */
export const readGo: Reader = (lines) => {
  const printed = new Map<string, string>()
  for (const line of lines) {
    const event = isEvent(line) ? parseJson(line, eventSchema) : undefined
    if (event) printed.set(event.Package, (printed.get(event.Package) ?? '') + event.Output)
  }
  const fromJson = [...printed.values()].flatMap((text) => readPackages(text.split('\n')))
  const plain = lines.map((line) => (isEvent(line) ? '' : line))
  return [...readPackages(plain), ...fromJson.map((run): PrintedRun => ({ ...run, span: [0, 0] }))]
}

function isEvent(line: string): boolean {
  return line.startsWith('{"Time":')
}

function readPackages(lines: string[]): PrintedRun[] {
  const runs: PrintedRun[] = []
  let current = new PackageRun()
  for (const [index, line] of lines.entries()) {
    const [, status, name = '', note = ''] = PACKAGE.exec(line) ?? []
    if (!status || (status !== 'FAIL' && current.isRunning)) current.read(line, index)
    else {
      runs.push(current.finish({ name, hasFailed: status === 'FAIL', note }, index))
      current = new PackageRun()
    }
  }
  return runs
}

class PackageRun {
  private readonly tests = new Map<string, TestCase>()
  private readonly running = new Set<string>()
  private readonly messages = new Map<string, string[]>()
  private speaker = ''
  private isVerbose = false
  private hasPanicked = false
  private start: number | undefined

  get isRunning(): boolean {
    return this.running.size > 0
  }

  read(line: string, index: number): void {
    const [, event, started = ''] = STARTED.exec(line) ?? []
    const [, result, ended = ''] = ENDED.exec(line) ?? []
    if (event) {
      this.isVerbose = true
      this.start ??= index
      this.speaker = started
      if (event === 'RUN') this.running.add(started)
    } else if (result && (this.running.delete(ended) || (!this.isVerbose && result === 'FAIL'))) {
      const outcome = result === 'PASS' ? 'passed' : result === 'FAIL' ? 'failed' : 'skipped'
      this.start ??= index
      this.speaker = ended
      // With -count, a test runs several times.
      if (this.tests.get(ended)?.outcome !== 'failed')
        this.tests.set(ended, { name: ended, outcome })
    } else if (MESSAGE.test(line)) {
      this.hasPanicked ||= line.startsWith('panic: ')
      const said = this.messages.get(this.speaker) ?? []
      this.messages.set(this.speaker, [...said, line.trim()].slice(-MESSAGE_LINES))
    }
  }

  finish(end: { name: string; hasFailed: boolean; note: string }, index: number): PrintedRun {
    // A time-out, an exit or a panic on another goroutine ends the program in the middle of a test.
    if (this.running.has(this.speaker))
      this.tests.set(this.speaker, { name: this.speaker, outcome: 'failed' })
    const tests = withoutParents([...this.tests.values()]).map((test) => ({
      ...test,
      goPackage: end.name,
      message: this.messages.get(test.name)?.join('\n'),
    }))
    const counts = countsOf(tests)
    const hasNoTests = /no test(s to run| files)/.test(end.note)
    const isBroken = end.hasFailed && counts.failed === 0
    const hasStopped = end.hasFailed && (this.hasPanicked || this.isRunning)
    return {
      runner: 'go',
      ...counts,
      broken: Number(isBroken),
      tests,
      isCutShort: hasStopped || !(this.isVerbose || hasNoTests || isBroken),
      span: [this.start ?? index, index],
    }
  }
}

/** A test with subtests is their suite, unless it failed while none of them did. */
export function withoutParents(tests: TestCase[]): TestCase[] {
  const parents = new Set<string>()
  const explained = new Set<string>()
  for (const { name, outcome } of tests) {
    for (const slash of name.matchAll(/\//g)) {
      parents.add(name.slice(0, slash.index))
      if (outcome === 'failed') explained.add(name.slice(0, slash.index))
    }
  }
  return tests.filter(
    ({ name, outcome }) => !parents.has(name) || (outcome === 'failed' && !explained.has(name)),
  )
}
