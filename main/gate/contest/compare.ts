import type { Comparison, CrossTest } from '#contract/second-opinions'
import { readBlob } from '../../git/blobs'
import { changedFiles, rangeSince, readFileAt, type ChangedFile } from '../../git/changed-files'
import { readCommit, type Commit } from '../../git/commit'
import { commitWithEdits, type TreeEdit } from '../../git/trees'
import { startOf } from '../../system/text'
import type { CheckResult } from '../check-results'
import type { Check } from '../checks'
import { isTestFile, isTestSide } from '../proofs/test-side'
import { runTestFiles, type TestBench, type TestRun } from '../running/test-files'
import { findTest } from '../syntax/find-test'
import { inlineTestLines, withBaseTests } from '../syntax/inline-tests'
import { isMisfit } from '../test-runs/misfit'
import { rank } from './ranking'

const MAX_TESTS = 200
const EXCERPT_LENGTH = 2000

type ContestSetup = TestBench & { checks: Check[] }

interface Candidate {
  candidate: number
  base: Commit
  head: Commit
  files: ChangedFile[]
  /** The files in which it wrote tests. */
  testFiles: string[]
}

/** Runs each candidate's new tests on the others' code, and ranks them by that. */
export async function compareCandidates(
  bench: ContestSetup,
  entries: { candidate: number; base: string; head: string }[],
): Promise<Comparison> {
  const candidates = await Promise.all(entries.map((entry) => readCandidate(bench, entry)))
  const pending = candidates.map((author) => {
    const others = candidates.filter((each) => each !== author)
    return others.length > 0 && author.testFiles.length > 0
      ? tryOnOthers(bench, author, others)
      : Promise.resolve([])
  })
  // No check may outlive the comparison.
  await Promise.allSettled(pending)
  return rank(
    candidates.map(({ candidate, head, files }) => ({
      candidate,
      commit: head.id,
      lines: files.reduce((sum, { added, removed }) => sum + added + removed, 0),
    })),
    (await Promise.all(pending)).flat(),
  )
}

async function readCandidate(
  { repository }: ContestSetup,
  entry: { candidate: number; base: string; head: string },
): Promise<Candidate> {
  const range = await rangeSince(repository, entry.base, entry.head)
  const [base, head, files] = await Promise.all([
    readCommit(repository, range.base),
    readCommit(repository, range.head),
    changedFiles(repository, range),
  ])
  const testFiles: string[] = []
  for (const { path, new: version } of files) {
    const hasInlineTests = async () =>
      version !== null && (await inlineTestLines(await readBlob(repository, version.id))).size > 0
    if (version && (isTestFile(path) || (path.endsWith('.rs') && (await hasInlineTests()))))
      testFiles.push(path)
  }
  return { candidate: entry.candidate, base, head, files, testFiles }
}

async function tryOnOthers(
  bench: ContestSetup,
  author: Candidate,
  others: Candidate[],
): Promise<CrossTest[]> {
  const options = { reuse: 'any', trustsFailure: true } as const
  const usual = await bench.run(author.head, bench.checks, options)
  const own = await runTestFiles(bench, author.head, { usual, files: author.testFiles, options })
  if (own.hasFailed || own.runs.length === 0) return []
  const rows = own.hasAllNames
    ? newTestsIn(own, await bench.run(author.base, bench.checks, options))
    : [{ name: null, file: author.testFiles[0] ?? null }]

  const tests: CrossTest[] = rows.map((row) => ({
    ...row,
    ...{ author: author.candidate, source: '', results: [] },
  }))
  // A runner that names only failures has one row for all the tests, which shows the first that failed.
  let firstFailure: string | undefined
  for (const other of tests.length > 0 ? others : []) {
    const runs = await runOn(bench, other, author, usual)
    firstFailure ??= runs.flatMap((run) => run.tests).find(isRealFailure)?.name
    for (const { name, results } of tests)
      results.push({ candidate: other.candidate, ...outcomeOf(name, runs) })
  }
  const isDisputed = ({ results }: CrossTest) => results.some(({ outcome }) => outcome === 'failed')
  const kept = tests.toSorted((a, b) => Number(isDisputed(b)) - Number(isDisputed(a)))
  for (const test of kept.slice(0, MAX_TESTS).filter(isDisputed))
    Object.assign(test, await sourceOf(bench, author, test.name ?? firstFailure, test.file))
  return kept
}

function newTestsIn({ tests }: TestRun, onBase: CheckResult[]) {
  const old = new Set(onBase.flatMap(({ report }) => report?.tests ?? []).map(({ name }) => name))
  const fresh = tests.filter(({ name, outcome }) => outcome === 'passed' && !old.has(name))
  return [...new Map(fresh.map(({ name, file }) => [name, { name, file }])).values()]
}

/** One file that does not load can keep a runner from running any, so the files are then tried one by one. */
async function runOn(
  bench: ContestSetup,
  other: Candidate,
  author: Candidate,
  usual: CheckResult[],
): Promise<TestRun[]> {
  const attempt = async (files: string[]) => {
    const leftOut = author.testFiles.filter((file) => !files.includes(file))
    const edits = await withTestsOf(bench, author, other, leftOut)
    const commit = await commitWithEdits(bench.repository, other.head.id, edits)
    return runTestFiles(bench, commit, { usual, files, options: { reuse: 'any' } })
  }
  const together = await attempt(author.testFiles)
  const hasNothingRun =
    together.isBroken && !together.tests.some(({ outcome }) => outcome === 'passed')
  if (!hasNothingRun || author.testFiles.length === 1) return [together]
  const runs: TestRun[] = []
  for (const file of author.testFiles.slice(0, 5)) runs.push(await attempt([file]))
  return runs
}

/** The edits that put the author's tests, helpers and fixtures in the place of the other's. */
async function withTestsOf(
  { repository }: ContestSetup,
  author: Candidate,
  other: Candidate,
  leftOut: string[],
): Promise<Map<string, TreeEdit>> {
  const edits = new Map<string, TreeEdit>()
  const differing = await changedFiles(repository, { base: other.head.id, head: author.head.id })
  for (const { path, oldPath, old, new: version } of differing) {
    if (oldPath && isTestSide(oldPath)) edits.set(oldPath, null)
    if (isTestSide(path)) edits.set(path, version)
    else if (path.endsWith('.rs') && old && version && !oldPath && !leftOut.includes(path)) {
      const [tests = '', code = ''] = await Promise.all(
        [version, old].map(({ id }) => readBlob(repository, id)),
      )
      edits.set(path, { text: await withBaseTests(tests, code, []), mode: old.mode })
    }
  }
  for (const { path, old } of author.files)
    if (leftOut.includes(path) && isTestSide(path)) edits.set(path, old)
  return edits
}

function isRealFailure({ outcome, message = '' }: TestRun['tests'][number]): boolean {
  return outcome === 'failed' && !isMisfit(message)
}

function outcomeOf(name: string | null, runs: TestRun[]) {
  const result = (outcome: CrossTest['results'][number]['outcome'], message = '') => ({
    outcome,
    message: startOf(message.trim(), EXCERPT_LENGTH),
  })
  const tests = runs.flatMap(({ tests }) => tests)
  const failures = tests.filter(
    (test) => test.outcome === 'failed' && test.name === (name ?? test.name),
  )
  const real = failures.find(isRealFailure)
  if (real) return result('failed', real.message)
  if (failures.length > 0) return result('misfit', failures[0]?.message)
  if (name !== null) {
    const hasPassed = tests.some((test) => test.name === name && test.outcome === 'passed')
    return result(hasPassed ? 'passed' : 'misfit')
  }
  const failed = runs.find(({ hasFailed }) => hasFailed)
  if (!failed) return result('passed')
  const end = failed.output.slice(-EXCERPT_LENGTH)
  return result(failed.isBroken || isMisfit(end) ? 'misfit' : 'failed', end)
}

async function sourceOf(
  { repository }: ContestSetup,
  { head, testFiles }: Candidate,
  name: string | undefined,
  file: string | null,
): Promise<Pick<CrossTest, 'file' | 'source'>> {
  let whole = ''
  for (const path of new Set([...(file ? [file] : []), ...testFiles])) {
    const text = (await readFileAt(repository, head.id, path)) ?? ''
    const place = name === undefined ? undefined : await findTest(path, text, name)
    if (place)
      return { file: path, source: startOf(text.slice(place.start, place.end), EXCERPT_LENGTH) }
    whole ||= text
  }
  return { file: file ?? testFiles[0] ?? null, source: startOf(whole, EXCERPT_LENGTH) }
}
