import path from 'node:path'
import type { Outcome } from '../report'
import { countsOf, messageAt, tally, type PrintedRun, type Reader, type TestCase } from '../run'

const TARGET = /^ +Running (?:unittests )?(\S+) \(.*?([^\\/]+)-[0-9a-f]+(?:\.exe)?\)$/
const DOC_TESTS = /^ +Doc-tests (\S+)$/
const RUNNING = /^running (\d+) tests?$/
const STARTED = /^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\.(?: (.*))?$/
const ENDED = /^(ok|FAILED|ignored)(?:, .*)?$/
const RESULT = /^test result: (?:ok|FAILED)\. (.*)$/
const TARGET_FAILED = /^error: (?:doc)?test failed, to rerun/
const OUTCOMES: Record<string, Outcome> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' }

interface Target {
  crate?: string
  file?: string
}

/** One run for each test program, and one for each crate that does not compile. */
export const readCargo: Reader = (lines) => {
  const runs: PrintedRun[] = []
  let target: Target = {}
  let program: Program | undefined
  const close = (index: number, result?: string) => {
    if (program) runs.push(program.finish(index, result))
    program = undefined
  }
  const uncompiled = new Set<string>()
  /** Cargo stops at the first program that fails. With --no-fail-fast, it ends by listing them. */
  let stoppedAfter: PrintedRun | undefined

  for (const [index, line] of lines.entries()) {
    const [, file, crate = DOC_TESTS.exec(line)?.[1]] = TARGET.exec(line) ?? []
    const planned = RUNNING.exec(line)?.[1]
    const result = RESULT.exec(line)?.[1]
    if (result && program?.fits(result)) close(index, result)
    else if (program?.isInCapturedOutput) program.read(lines, index)
    else if (crate || planned) {
      close(index - 1)
      if (crate) target = { crate, file }
      else program = new Program(target, Number(planned), index)
    } else if (TARGET_FAILED.test(line)) {
      program?.crash()
      close(index)
      stoppedAfter = runs.at(-1)
    } else if (/^error: \d+ targets? failed:$/.test(line)) stoppedAfter = undefined
    else if (program) program.read(lines, index)
    else {
      const name = /^error: could not compile `([^`]+)`/.exec(line)?.[1]
      if (name && !uncompiled.has(name)) runs.push(uncompiledCrate(index))
      if (name) uncompiled.add(name)
    }
  }
  close(lines.length - 1)
  if (stoppedAfter) stoppedAfter.isCutShort = true
  return runs
}

function uncompiledCrate(index: number): PrintedRun {
  const nothing = { passed: 0, failed: 0, skipped: 0, tests: [] }
  return { runner: 'cargo', ...nothing, broken: 1, isCutShort: true, span: [index, index] }
}

class Program {
  isInCapturedOutput = false
  private readonly tests = new Map<string, TestCase>()
  /** With --nocapture, what a test prints comes between its name and its result. */
  private running: string | undefined
  private failures = 0
  private hasCrashed = false

  constructor(
    private readonly target: Target,
    private readonly planned: number,
    private readonly start: number,
  ) {}

  read(lines: string[], index: number): void {
    const line = lines[index] ?? ''
    if (line === 'failures:' || line === 'successes:') this.isInCapturedOutput = true
    if (this.isInCapturedOutput) {
      const test = this.tests.get(/^---- (.+) stdout ----$/.exec(line)?.[1] ?? '')
      if (test?.outcome === 'failed') test.message = panicAt(lines, index + 1)
      return
    }
    const [, name, rest = ''] = STARTED.exec(line) ?? []
    // The second is how -q names a failure.
    const failed =
      /^thread '(.+)'(?: \(\d+\))? has overflowed its stack$/.exec(line) ??
      /^(.+) --- FAILED$/.exec(line)
    this.running = name ?? failed?.[1] ?? this.running
    const outcome = failed ? 'failed' : OUTCOMES[ENDED.exec(name ? rest : line)?.[1] ?? '']
    if (outcome) this.record(outcome)
  }

  private record(outcome: Outcome): void {
    if (this.running === undefined) return
    this.tests.set(this.running, { ...testOf(this.running, this.target), outcome })
    this.failures += Number(outcome === 'failed')
    this.running = undefined
  }

  /** A result that does not add up was printed by a test. */
  fits(result: string): boolean {
    const count = tally(result)
    const total = count('passed', 'failed', 'ignored', 'measured')
    return total === this.planned && count('failed') >= this.failures
  }

  crash(): void {
    this.hasCrashed = true
    this.record('failed')
  }

  finish(end: number, result?: string): PrintedRun {
    const tests = [...this.tests.values()]
    const listed = countsOf(tests)
    const count = tally(result ?? '')
    return {
      runner: 'cargo',
      ...(result
        ? { passed: count('passed'), failed: count('failed'), skipped: count('ignored') }
        : { ...listed, failed: listed.failed || Number(this.hasCrashed) }),
      broken: 0,
      tests,
      isCutShort: !result,
      folder: this.target.crate,
      span: [this.start, result ? end : this.start],
    }
  }
}

function panicAt(lines: string[], start: number): string {
  const near = lines.slice(start, start + 100)
  const at = near.findIndex((line) => /^thread .* panicked at |^---- |^failures:$/.test(line))
  const from = near[at]?.startsWith('thread ') ? at + Number(near[at].endsWith(':')) : 0
  return messageAt(near, from, /^(stack backtrace:|note: run with|---- |failures:$)/)
}

/** A module's path mirrors its file's, so it gives the file and is left out of the name. */
function testOf(printed: string, { file }: Target): Pick<TestCase, 'name' | 'files'> {
  const [, documented, item = ''] = /^(.+\.\w+) - (?:(.*) )?\(line \d+\)$/.exec(printed) ?? []
  if (documented) {
    const name = item.replace(/^(?:[a-z_\d]+::)+/, '')
    return { name: `${name} (doc test)`.trim(), files: [documented] }
  }
  const parts = printed.split('::')
  const testModule = parts.slice(0, -1).findIndex((part) => /^tests?$/.test(part))
  const name = parts.slice(Math.max(0, testModule)).join('::')
  if (!file) return { name }
  const folder = path.posix.dirname(file.replaceAll('\\', '/'))
  const modules = parts
    .slice(0, -1)
    .map((_, index) => [folder, ...parts.slice(0, index + 1)].join('/'))
  return { name, files: [...modules.reverse().flatMap((at) => [`${at}.rs`, `${at}/mod.rs`]), file] }
}
