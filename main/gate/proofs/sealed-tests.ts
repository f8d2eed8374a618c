import path from 'node:path'
import { joined, msg, type Message } from '#contract/message'
import type { SealedTest } from '#contract/second-opinions'
import failedPrompt from '../../../resources/prompts/sealed/failed.md?raw'
import type { Commit } from '../../git/commit'
import { fillTemplate, someOf, startOf } from '../../system/text'
import type { CheckResult } from '../check-results'
import type { Failure } from '../failures'
import {
  isSuite,
  runTestFiles,
  suitesIn,
  type TestBench,
  type TestRun,
} from '../running/test-files'
import { placeOf } from '../sealed/scenarios'
import { digestOf, type SealedFiles } from '../sealed/store'
import { declaredTests, isReportOf } from '../syntax/find-test'
import { isMisfit, missingNames } from '../test-runs/misfit'
import { failedFinding, finding, type Finding, type Submission, type TrialOptions } from './proof'
import { hasTestName } from './test-side'

const NAME = 'sealed_tests'
const MESSAGE_LENGTH = 2000

export interface SealedTerms {
  files: SealedFiles
  /** Where the work has files of these paths already, they are the sealed ones and not its own. */
  opened: string[]
  titles: string[]
  /** How many a person or the supervisor has taken out. */
  dropped: number
  logFolder: string
  /** Why there are none, if there are none. */
  lack: Message
}

export interface SealedFinding extends Finding {
  tests: SealedTest[]
  /** The files under the paths that they ran at, and are to be merged at. */
  placed: SealedFiles
}

/** Tests that the work's author has never seen pass on its code, and do not without it. */
export async function proveSealedTests(
  submission: Submission,
  usual: CheckResult[],
  terms: SealedTerms,
): Promise<SealedFinding> {
  const placed = besideTheWork(terms, submission)
  const conclude = (found: Finding, tests: SealedTest[] = []) => ({ ...found, tests, placed })
  if (placed.size === 0) return conclude(finding(NAME, 'unproved', terms.lack))
  if (!usual.some(isSuite)) return conclude(failedFinding(NAME, [noRunner()]))

  const bench = { ...submission, logFolder: terms.logFolder }
  const onHead = await runSealed(bench, submission.head, { usual, files: placed })
  const onBase = await runSealed(bench, submission.base, {
    usual,
    files: terms.files,
    isBase: true,
  })
  const unreported = await findUnreported(onHead, placed)
  const named = {
    onHead: withPasses(onHead, unreported),
    onBase: withPasses(onBase, await findUnreported(onBase, terms.files)),
  }
  const tests = await describeTests({ ...named, usual }, placed, terms)
  const { runs } = onHead
  if (onHead.hasFailed)
    return conclude(failedFinding(NAME, [failureOf(onHead, tests)], runs), tests)
  const isWhole = haveRun({ onHead, onBase, usual }, terms.opened.length > 0)
  if (!isWhole || (onHead.hasAllNames && unreported.length > 0))
    return conclude(failedFinding(NAME, [notRun()], runs), tests)
  if (!onBase.hasFailed)
    return conclude(finding(NAME, 'unproved', msg('proof.sealed.idle'), runs), tests)
  const count = tests.filter(({ outcome }) => outcome === 'passed').length
  const text = count > 0 ? msg('proof.sealed', { count }) : msg('proof.sealed.uncounted')
  const caveat = terms.dropped > 0 ? msg('proof.sealed.without', { count: terms.dropped }) : ''
  return conclude(finding(NAME, 'passed', joined([text, caveat], 'clauses'), runs), tests)
}

/** The files are laid over a checkout that agents cannot read, and never become Git objects. */
export function runSealed(
  bench: TestBench,
  commit: Commit,
  { usual, files, isBase }: { usual: CheckResult[]; files: SealedFiles; isBase?: boolean },
): Promise<TestRun> {
  const names = [...files].map(([file, { content }]) => `${file} ${digestOf(content)}`)
  const sealed = { files, digest: digestOf(names.sort().join('\n')) }
  const options: TrialOptions = isBase ? { sealed, reuse: 'any', trustsFailure: true } : { sealed }
  return runTestFiles(bench, commit, { usual, files: [...files.keys()], options })
}

/** Both authors may have chosen one name for a file of tests, and neither's tests may be lost. */
function besideTheWork({ files, opened }: SealedTerms, submission: Submission): SealedFiles {
  const own = new Set(submission.files.flatMap((file) => (file.new ? file.path : [])))
  const freeName = (file: string): string => {
    if (!own.has(file) || opened.includes(file) || !hasTestName(file)) return file
    const { dir, base } = path.posix.parse(file)
    const name = /^tests?[_-]/i.test(base)
      ? base.replace(/^tests?[_-]/i, '$&sealed_')
      : `${/^[A-Z]/.test(base) ? 'Sealed' : 'sealed_'}${base}`
    return freeName(path.posix.join(dir, name))
  }
  return new Map([...files].map(([file, entry]) => [freeName(file), entry]))
}

interface Runs {
  onHead: TestRun
  onBase: TestRun
  usual: CheckResult[]
}

/** Code that ends the process early, or settings that leave the files out, make a run pass that tested nothing. */
function haveRun({ onHead, onBase, usual }: Runs, isOpened: boolean): boolean {
  if (onHead.passed === null) return suitesIn(usual).every(({ report }) => !report)
  const namesOf = (run: TestRun, wanted: string) =>
    run.tests.filter(({ outcome }) => outcome === wanted).map(({ name }) => name)
  const passed = namesOf(onHead, 'passed')
  const expected = onBase.isBroken ? [] : namesOf(onBase, 'failed')
  if (onHead.hasAllNames && expected.length > 0)
    return expected.every((name) => passed.includes(name))
  if (onHead.isNarrow || isOpened) return onHead.passed > 0
  return onHead.passed > suitesIn(usual).reduce((sum, { report }) => sum + (report?.passed ?? 0), 0)
}

/** On the base, a file often does not even load, so only its text tells which tests it has. */
async function findUnreported({ tests }: TestRun, files: SealedFiles): Promise<string[]> {
  const declared = await Promise.all(
    [...files].flatMap(([file, { content }]) =>
      hasTestName(file) ? declaredTests(file, content.toString()) : [],
    ),
  )
  return declared.flat().filter((each) => !tests.some(({ name }) => isReportOf(each, name)))
}

/** A runner that names only failures has passed the other tests, if it counts enough of them. */
function withPasses(run: TestRun, unreported: string[]): TestRun {
  if (run.hasAllNames || run.isBroken || (run.passed ?? 0) < unreported.length) return run
  const passes = unreported.map((name) => ({ name, file: null, outcome: 'passed' as const }))
  return { ...run, tests: [...run.tests, ...passes] }
}

async function describeTests(
  { onHead, onBase, usual }: Runs,
  placed: SealedFiles,
  { titles }: SealedTerms,
): Promise<SealedTest[]> {
  const others = new Set(usual.flatMap(({ report }) => report?.tests ?? []).map(({ name }) => name))
  const idle = new Set(
    onBase.tests.filter(({ outcome }) => outcome === 'passed').map(({ name }) => name),
  )
  const tests: SealedTest[] = []
  for (const { name, file, outcome, message = '' } of onHead.tests) {
    const isForeign = file !== null && !placed.has(file) && others.has(name)
    if (outcome === 'skipped' || (outcome === 'passed' && isForeign)) continue
    const place = await placeOf(name, placed, titles)
    if (outcome === 'passed' && !onHead.isNarrow && others.has(name) && !place.file) continue
    tests.push({
      name,
      file: place.file ?? file,
      scenario: place.scenario,
      outcome: outcome === 'passed' && idle.has(name) ? 'idle' : outcome,
      message: startOf(message, MESSAGE_LENGTH),
    })
  }
  return tests
}

/** Its words go to the agent, so they hold only what that agent knows already, and the names that its code lacks. */
function failureOf({ isBroken, output, runs }: TestRun, tests: SealedTest[]): Failure {
  const failed = tests.filter(({ outcome }) => outcome === 'failed')
  const scenarios = [...new Set(failed.flatMap(({ scenario }) => scenario ?? []))]
  const unnamed = failed.filter(({ scenario }) => scenario === null).length
  const misfits = failed.map(({ message }) => message).filter(isMisfit)
  const missing = missingNames([...misfits, isBroken ? output : ''].join('\n'))
  const hasTimedOut = runs.some(({ outcome }) => outcome === 'timeout')
  const lines = [
    ...scenarios.map((scenario) => `- The scenario "${scenario}" fails.`),
    unnamed > 0 && `- Tests that name no scenario fail: ${unnamed}.`,
    isBroken && '- Some tests do not build or load with your code.',
    missing.length > 0 &&
      `- They use these names, which your code lacks or defines otherwise: ${missing.join(', ')}.`,
    hasTimedOut && '- They did not end in time.',
  ].filter(Boolean)
  const summary = joined(
    [
      scenarios.length > 0 ? msg('sealed.failing', { scenarios: someOf(scenarios) }) : '',
      unnamed > 0 ? msg('sealed.failingUnnamed', { count: unnamed }) : '',
      failed.length === 0 ? msg(isBroken ? 'sealed.broken' : 'sealed.failed') : '',
    ],
    'clauses',
  )
  const findings = lines.join('\n') || '- They fail, and their runner does not say which.'
  return { summary, detail: fillTemplate(failedPrompt, { findings }).trim(), isSealed: true }
}

function notRun(): Failure {
  return {
    summary: msg('sealed.notRun'),
    detail:
      'The sealed tests did not all run on your code. Take back whatever ends the test run early, skips tests, or keeps new test files from being found.',
    isSealed: true,
  }
}

function noRunner(): Failure {
  return {
    summary: msg('sealed.noRunner'),
    detail: 'This task has sealed tests, and none of the checks runs tests on your code.',
    isSealed: true,
  }
}
