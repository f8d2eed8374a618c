import type { Outcome } from '../report'
import { countsOf, SEPARATOR, tally, type PrintedRun, type Reader, type TestCase } from '../run'

const HEADER = /^=+ test session starts =+$/
const SUMMARY =
  /^(=+ )?((?:\d+ [a-z]+(?: [a-z]+)?(?:, )?)+|no tests ran) in [\d.]+(?:s| seconds)(?: \([^()]*\))?(?: =+)?$/
const STATUS = 'PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS'
const NODE_ID = String.raw`[^\s:][^:]*::[^\s[]+(?:\[.*?\])?`
const STARTED = new RegExp(String.raw`^(${NODE_ID})(?: <- \S+)?(?: (.*))?$`)
const ENDED = new RegExp(
  String.raw`(?:^|[^A-Z])(${STATUS})(?: \(.*\))?(?: +\[[ \d%/]+\]| +[\d.]+m?s)?$`,
)
/** In the short summary, and from the workers of pytest-xdist. */
const REPORTED = new RegExp(
  String.raw`^(?:\[gw\d+\] (?:\[[ \d%/]+\] )?)?(${STATUS}|SUBFAIL(?:ED)?)(?:\(.*?\)|\[.*?\])* (${NODE_ID})(?: - (.*))?$`,
)

const OUTCOMES: Record<string, Outcome> = {
  PASSED: 'passed',
  SKIPPED: 'skipped',
  XFAIL: 'skipped',
  XPASS: 'skipped',
}

export const readPytest: Reader = (lines) => {
  const runs: PrintedRun[] = []
  let session = new Session()
  const close = () => {
    const run = session.finish()
    if (run) runs.push(run)
    session = new Session()
  }
  /** Tests of pytest's plug-ins print whole sessions. */
  let nested = 0

  for (const [index, line] of lines.entries()) {
    const summary = SUMMARY.exec(line)
    if (HEADER.test(line) && (nested > 0 || session.isInCapturedOutput)) nested++
    else if (nested > 0) nested -= Number(summary !== null)
    else if (HEADER.test(line)) {
      close()
      session.begin(index)
    } else if (summary) {
      // Only `-q` leaves out the header, and then it also leaves out the frame.
      if (session.hasHeader && !summary[1]) continue
      session.summarize(summary[2] ?? '', index)
      if (!session.hasHeader && !session.isInCapturedOutput) close()
    } else session.read(line, index)
  }
  close()
  return runs
}

class Session {
  hasHeader = false
  isInCapturedOutput = false
  private readonly tests = new Map<string, TestCase>()
  private readonly passes = new Set<string>()
  private readonly brokenFiles = new Set<string>()
  private section: 'progress' | 'details' | 'summary' = 'progress'
  /** With `-s`, what a test prints comes between its name and its result. */
  private running: string | undefined
  private skippedFiles = 0
  private isCutShort = false
  private summary: string | undefined
  private folder: string | undefined
  private start: number | undefined
  private end = 0

  begin(index: number): void {
    this.hasHeader = true
    this.start = this.end = index
  }

  /** The last one counts, since a test may have printed the others. */
  summarize(summary: string, index: number): void {
    this.summary = summary
    this.start ??= index
    this.end = index
  }

  read(line: string, index: number): void {
    const title = /^=+ (FAILURES|ERRORS|PASSES|warnings summary|short test summary info) =+$/.exec(
      line,
    )
    const uncollected = /^_+ ERROR collecting (.+?) _+$/.exec(line)?.[1]
    if (title) {
      this.section = title[1] === 'short test summary info' ? 'summary' : 'details'
      this.start ??= index
    }
    if (title || /^_+ .+ _+$/.test(line)) this.isInCapturedOutput = false
    else if (/^-+ Captured \w+/.test(line)) this.isInCapturedOutput = true

    if (uncollected) this.brokenFiles.add(uncollected)
    else if (line.startsWith('ImportError while loading conftest ')) {
      this.brokenFiles.add(line)
      this.summarize('', index)
      this.isCutShort = true
    } else if (/^!+ .+ !+$/.test(line)) this.isCutShort = true
    else if (this.section === 'progress') this.readProgress(line)
    else if (this.section === 'summary' && !this.readReported(line)) {
      const file = /^ERROR (\S+)(?: - |$)/.exec(line)?.[1]
      if (file) this.brokenFiles.add(file)
    }
  }

  private readProgress(line: string): void {
    this.folder ??= /^rootdir: ([^,]+)/.exec(line)?.[1]
    if (/^(collecting \.\.\. )?collected \d+ items?/.test(line))
      this.skippedFiles = tally(line)('skipped')
    if (this.readReported(line)) return
    const [, id, rest = ''] = STARTED.exec(line) ?? []
    this.running = id ?? this.running
    const status = ENDED.exec(id ? rest : line)?.[1]
    if (!status || !this.running) return
    this.record(this.running, status)
    this.running = undefined
  }

  private readReported(line: string): boolean {
    const [, status, id, message] = REPORTED.exec(line) ?? []
    if (status && id) this.record(id, status, message)
    return status !== undefined
  }

  /** A test is reported again if its teardown or a subtest fails. */
  private record(id: string, status: string, message?: string): void {
    if (status === 'PASSED') this.passes.add(id)
    const outcome = OUTCOMES[status] ?? 'failed'
    const known = this.tests.get(id)
    if (known?.outcome === 'failed' && (outcome !== 'failed' || known.message)) return
    const [, place = '', parameters = ''] = /^([^:]*::[^[]*)(.*)$/.exec(id) ?? []
    const [file = '', ...names] = place.split('::')
    this.tests.set(id, {
      name: names.join(SEPARATOR) + parameters,
      outcome,
      files: [file],
      message,
    })
  }

  finish(): PrintedRun | undefined {
    if (this.start === undefined || (this.summary === undefined && !this.hasHeader))
      return undefined
    const tests = [...this.tests.values()]
    const listed = countsOf(tests)
    const count = tally(this.summary ?? '')
    const broken = this.brokenFiles.size
    const failed = Math.max(0, count('failed', 'error', 'errors') - broken)
    const counts = {
      passed: this.passes.size === count('passed') ? listed.passed : count('passed'),
      failed: failed > 0 ? listed.failed || failed : 0,
      skipped: Math.max(0, count('skipped', 'xfailed', 'xpassed') - this.skippedFiles),
    }
    return {
      runner: 'pytest',
      ...(this.summary === undefined ? listed : counts),
      broken,
      tests,
      isCutShort: this.isCutShort || this.summary === undefined,
      folder: this.folder,
      span: [this.start, this.end],
    }
  }
}
