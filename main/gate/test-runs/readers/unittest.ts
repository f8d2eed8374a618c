import type { Outcome } from '../report'
import { SEPARATOR, type PrintedRun, type Reader, type TestCase } from '../run'

const RULE = '-'.repeat(70)
const DOUBLE_RULE = '='.repeat(70)
const RAN = /^Ran (\d+) tests? in [\d.]+s$/
const VERDICT = /^(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/
const FAILURE = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.]+)\)/
/** Before Python 3.11, a test whose subtest fails leaves its line unfinished. */
const STARTED = /^(?:.* \.\.\. )?(\S+) \(([\w.]+)\)(?: \.\.\.|$)/
const ENDED = /(?:^|\.\.\. )(ok|FAIL|ERROR|skipped .*|expected failure|unexpected success)$/
const FIXTURE = /^(setUp|tearDown)(Class|Module)$/

/** Passing tests are named only with `-v`. */
export const readUnittest: Reader = (lines) => {
  const runs: PrintedRun[] = []
  let start = 0
  for (const [index, line] of lines.entries()) {
    const ran = lines[index - 1]?.endsWith(RULE) ? RAN.exec(line) : null
    const verdict = ran && VERDICT.exec(lines[index + 1] ?? '')
    if (!ran || !verdict) continue
    const run = readRun(lines.slice(start, index), Number(ran[1]), verdict[1] ?? '')
    runs.push({ ...run, span: [index, index + 1] })
    start = index + 2
  }
  return runs
}

function readRun(lines: string[], ran: number, verdict: string): Omit<PrintedRun, 'span'> {
  const tests = new Map<string, TestCase>()
  const brokenModules = new Set<string>()
  const failedFixtures = new Set<string>()
  let running: RegExpExecArray | null = null
  let failure: TestCase | undefined
  let hasUnexpected = false

  for (const [index, line] of lines.entries()) {
    const header = lines[index - 1]?.endsWith(DOUBLE_RULE) ? FAILURE.exec(line) : null
    if (header) {
      const [, method = '', id = ''] = header
      failure = testOf(method, id, 'failed')
      hasUnexpected ||= line.startsWith('UNEXPECTED')
      if (id.startsWith('unittest.loader._FailedTest')) brokenModules.add(method)
      else tests.set(`${id} ${method}`, failure)
      if (FIXTURE.test(method)) failedFixtures.add(`${id} ${method}`)
    } else if (failure) {
      if (/^[\w.]+(Error|Exception)\b/.test(line)) failure.message = line
    } else {
      running = STARTED.exec(line) ?? running
      const result = ENDED.exec(line)?.[1]
      if (!running || !result) continue
      const [, method = '', id = ''] = running
      if (/^(ok|skipped|expected)/.test(result))
        tests.set(`${id} ${method}`, testOf(method, id, result === 'ok' ? 'passed' : 'skipped'))
      running = null
    }
  }

  const count = (word: string) =>
    Number(new RegExp(`(?:^|, )${word}=(\\d+)`).exec(verdict)?.[1] ?? 0)
  // The verdict counts each failing subtest, and so cannot tell how many tests failed.
  const named = [...tests.values()].filter(({ outcome }) => outcome === 'failed').length
  const failed = named + (hasUnexpected ? 0 : count('unexpected successes'))
  const skipped = count('skipped') + count('expected failures')
  const others = failed - failedFixtures.size + brokenModules.size + skipped
  const listed = [...tests.values()].filter(({ outcome }) => outcome === 'passed').length
  return {
    runner: 'unittest',
    passed: Math.max(listed, ran - others),
    failed,
    skipped,
    broken: brokenModules.size,
    tests: [...tests.values()],
  }
}

/** From Python 3.11 on, the id ends with the method. */
function testOf(method: string, id: string, outcome: Outcome): TestCase {
  const parts = id.split('.')
  if (parts.at(-1) === method) parts.pop()
  const suite = method.endsWith('Module') && FIXTURE.test(method) ? [] : parts.splice(-1)
  return { name: [...suite, method].join(SEPARATOR), outcome, files: [`${parts.join('/')}.py`] }
}
