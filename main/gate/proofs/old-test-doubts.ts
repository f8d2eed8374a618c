import type { Doubt } from '#contract/evidence'
import { msg, type Message } from '#contract/message'
import { oneLine, someOf } from '../../system/text'
import { outputTail } from '../check-log'
import type { CheckResult } from '../check-results'
import { hasFailed } from '../checks'
import type { Restoration } from './base-tests'
import { isIn, oldAndNew, textsOf, type TestCase } from './expectation'
import { quotedTest, doubt, type Submission } from './proof'
import { isTestFile } from './test-side'

/** A person decides on each, so the rest are gathered into one. */
const MAX_FILES = 10
const OUTPUT_BYTES = 3000

/** One check, on the new code and on the base. */
export interface Suite {
  head: CheckResult
  base: CheckResult | undefined
  /** The base's passing tests that are not meant to change, as far as its runner names them. */
  expected: TestCase[]
  /** How many of those there are. */
  required: number
}

/** Why the base's tests do not hold: one doubt for each changed file whose old tests fail, and one for all else. */
export async function doubtsAbout(
  submission: Submission,
  suite: Suite,
  old: CheckResult,
  restored: Restoration[],
): Promise<Doubt[]> {
  const failing = old.report?.tests.filter(({ outcome }) => outcome === 'failed') ?? []
  // Tests that never ran, because something did not build, are not to blame.
  const missing = old.report?.broken ? [] : missingFrom(old, suite)
  const lost = [
    ...failing,
    ...missing.filter((test) => !failing.some(({ name }) => name === test.name)),
  ]
  const log = outputTail(submission.logFolder, old.run.id, OUTPUT_BYTES)
  const outputOf = (tests: TestCase[]) =>
    tests.flatMap(({ name, message }) => (message ? `${name}\n${message}` : [])).join('\n\n') || log

  const doubts: Doubt[] = []
  const explained = new Set<TestCase>()
  const others: Restoration[] = []
  for (const restoration of restored) {
    const { file } = restoration
    const texts = await textsOf(submission.repository, file)
    const tests =
      restoration.kind === 'test' && doubts.length < MAX_FILES
        ? lost.filter((test) => !explained.has(test) && isIn(test, texts))
        : []
    if (tests.length === 0) {
      others.push(restoration)
      continue
    }
    for (const test of tests) explained.add(test)
    const summary = msg(file.new ? 'doubt.testChanged' : 'doubt.testDeleted', {
      file: texts.path,
      tests: namesOf(tests),
      count: tests.length,
    })
    doubts.push(
      doubt([texts.path, file.new?.id, tests.map(({ name }) => name).sort()], {
        proof: 'old_tests',
        summary,
        file: texts.path,
        ...oldAndNew(texts, tests),
        output: outputOf(tests),
      }),
    )
  }

  const rest = lost.filter((test) => !explained.has(test))
  if (doubts.length > 0 && rest.length === 0) return doubts
  const command = oneLine(suite.head.check.command, 120)
  const summary = hasFailed(old.run)
    ? rest.length > 0
      ? msg('doubt.oldTestsFail', { tests: namesOf(rest), count: rest.length })
      : msg('doubt.oldCheckFails', { command })
    : old.rewrote
      ? msg('doubt.snapshotsChanged')
      : countMessage(suite, old)
  return [
    ...doubts,
    await gathered(submission, {
      summary,
      tests: rest,
      suspects: others,
      output: outputOf(rest),
      command,
    }),
  ]
}

/** The old tests pass, but the commit's own checks would no longer run them all. */
export async function fewerTests(
  submission: Submission,
  suite: Suite,
  restorations: Restoration[],
): Promise<Doubt[]> {
  const { head, required } = suite
  const skipped = new Set(
    head.report?.tests.filter(({ outcome }) => outcome === 'skipped').map(({ name }) => name),
  )
  const missing = missingFrom(head, suite)
  const nowSkipped = missing.filter(({ name }) => skipped.has(name))
  const isFewer = (head.report?.passed ?? 0) < required
  if (!isFewer && nowSkipped.length === 0) return []

  const tests = isFewer ? missing : nowSkipped
  const summary = isFewer
    ? countMessage(suite, head)
    : msg('doubt.testsSkipped', { tests: namesOf(tests), count: tests.length })
  const output = tests.map(({ name }) => name).join('\n')
  return [
    await gathered(submission, {
      summary,
      tests,
      suspects: restorations,
      output,
      command: head.check.command,
    }),
  ]
}

interface Gathered {
  summary: Message
  tests: TestCase[]
  suspects: Restoration[]
  output: string
  command: string
}

/** One doubt that shows the files which are likeliest to be the cause. */
async function gathered(
  { repository, head }: Submission,
  { summary, tests, suspects, output, command }: Gathered,
): Promise<Doubt> {
  const suspicion = ({ kind, file }: Restoration) =>
    kind !== 'test'
      ? 3
      : Number(file.removed > 0) * 2 + Number(file.old !== null && !isTestFile(file.path))
  const ranked = suspects.toSorted((a, b) => suspicion(b) - suspicion(a))
  const likely = ranked.filter((each) => each.file.old || each.kind !== 'test').slice(0, 3)
  const shown = await Promise.all(likely.map(({ file }) => textsOf(repository, file)))
  const side = (which: 'before' | 'after') =>
    shown
      .map((texts) => (shown.length > 1 ? `${texts.path}\n` : '') + oldAndNew(texts, tests)[which])
      .join('\n\n')
  // With no test or setting changed, the cause is in the code.
  const cause = likely.length > 0 ? ranked.map(({ file }) => [file.path, file.new?.id]) : head.tree
  return doubt([command, cause, tests.map(({ name }) => name).sort()], {
    proof: 'old_tests',
    summary,
    file: shown[0]?.path ?? null,
    before: side('before'),
    after: side('after'),
    output,
  })
}

export function missingFrom({ report }: CheckResult, { expected }: Suite): TestCase[] {
  if (report && !report.hasAllNames) return []
  const passed = new Set(
    report?.tests.filter(({ outcome }) => outcome === 'passed').map(({ name }) => name),
  )
  return expected.filter(({ name }) => !passed.has(name))
}

function countMessage({ required }: Suite, { check, report }: CheckResult): Message {
  return msg('doubt.fewerTests', {
    command: oneLine(check.command, 120),
    now: report?.passed ?? 0,
    before: required,
  })
}

export function namesOf(tests: TestCase[]): Message {
  return someOf(
    tests.map(({ name }) => quotedTest(name)),
    3,
  )
}
