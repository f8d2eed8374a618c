import type { Doubt } from '#contract/evidence'
import { msg } from '#contract/message'
import { changedFiles, readFileAt } from '../../git/changed-files'
import { commitWithEdits } from '../../git/trees'
import { outputTail } from '../check-log'
import type { CheckResult } from '../check-results'
import type { MergeSide, WorkMerge } from '../resolution/dropped-changes'
import { findTest } from '../syntax/find-test'
import type { TestReport } from '../test-runs/report'
import { findRestorations } from './base-tests'
import { isIn, oldAndNew, ownName, textsOf, type FileTexts, type TestCase } from './expectation'
import { namesOf } from './old-test-doubts'
import { doubt, type Submission } from './proof'

const OUTPUT_BYTES = 3000

interface Conflict {
  merge: WorkMerge
  /** The commit where its sides parted. */
  fork: string
  /** What the check gave on each side. */
  reports: Record<'ours' | 'theirs', TestReport>
}

/** How one side's version of the tests in conflict does on the merged code. */
interface SideRun {
  side: MergeSide
  files: FileTexts[]
  /** These passed on that side, and no longer do. */
  lost: TestCase[]
  output: string
}

/**
 * Whoever resolves a conflict in a test file can change what its tests expect. So each side's own version of such
 * files is run on the merged code. A test that only the other side changed is held to that side's version.
 */
export async function doubtsAboutExpectations(
  submission: Submission,
  conflict: Conflict,
  { head, builds }: { head: CheckResult; builds: CheckResult[] },
): Promise<Doubt[]> {
  const ours = await runSide(submission, conflict, 'ours', [...builds, head])
  const theirs = await runSide(submission, conflict, 'theirs', [...builds, head])
  const doubts: Doubt[] = []
  const reported = new Set<string>()
  for (const [run, other] of [
    [theirs, ours],
    [ours, theirs],
  ] as const) {
    const lostByOther = new Set(other.lost.map(({ name }) => name))
    const byFile = new Map<FileTexts, TestCase[]>()
    for (const test of run.lost) {
      const own = run.files.find((file) => isIn(test, file))
      const file = own ?? run.files[0]
      const isBinding =
        lostByOther.has(test.name) ||
        (own && (await isWrittenSince(submission, conflict.fork, own, test)))
      if (!file || !isBinding || reported.has(test.name)) continue
      reported.add(test.name)
      byFile.set(file, [...(byFile.get(file) ?? []), test])
    }
    for (const [file, tests] of byFile) doubts.push(doubtAbout(run, file, tests))
  }
  return doubts
}

async function runSide(
  submission: Submission,
  { merge, reports }: Conflict,
  which: 'ours' | 'theirs',
  results: CheckResult[],
): Promise<SideRun> {
  const { repository, head, logFolder } = submission
  const side = merge[which]
  const checks = results.map(({ check }) => check)
  const changed = await changedFiles(repository, { base: side.commit, head: head.id })
  const files = changed.filter(({ path }) => merge.conflicts.includes(path))
  const restorations = (await findRestorations({ ...submission, files }, checks)).filter(
    ({ kind, file }) => kind === 'test' && file.old,
  )
  if (restorations.length === 0) return { side, files: [], lost: [], output: '' }

  const edits = new Map(restorations.flatMap(({ edits }) => edits))
  const commit = await commitWithEdits(repository, head.id, edits)
  const result = (await submission.run(commit, checks)).at(-1)
  return {
    side,
    files: await Promise.all(restorations.map(({ file }) => textsOf(repository, file))),
    lost: lostSince(reports[which], result?.report),
    output: result ? outputTail(logFolder, result.run.id, OUTPUT_BYTES) : '',
  }
}

/** A runner that names only its failures leaves no way to tell that a test has gone. */
function lostSince(before: TestReport, now: TestReport | null | undefined): TestCase[] {
  const having = (report: typeof now, outcome: TestCase['outcome']) =>
    new Map(report?.tests.flatMap((test) => (test.outcome === outcome ? [[test.name, test]] : [])))
  const failing = having(now, 'failed')
  if (!before.hasAllNames || now?.hasAllNames === false) {
    const known = having(before, 'failed')
    return [...failing.values()].filter(({ name }) => !known.has(name))
  }
  const passing = having(now, 'passed')
  return [...having(before, 'passed').values()]
    .filter(({ name }) => !passing.has(name))
    .map((test) => failing.get(test.name) ?? test)
}

/** Whether this side added the test, or changed it. */
async function isWrittenSince(
  { repository }: Submission,
  fork: string,
  { path, before }: FileTexts,
  test: TestCase,
): Promise<boolean> {
  const original = (await readFileAt(repository, fork, path)) ?? ''
  if (!original.includes(ownName(test))) return true
  const sourceIn = async (text: string) => {
    const place = await findTest(path, text, ownName(test))
    return place && text.slice(place.start, place.end)
  }
  return (await sourceIn(original)) !== (await sourceIn(before))
}

function doubtAbout({ side, output }: SideRun, file: FileTexts, tests: TestCase[]): Doubt {
  const messages = tests.flatMap(({ name, message }) => (message ? `${name}\n${message}` : []))
  return doubt([side.commit, file.path, file.after, tests.map(({ name }) => name).sort()], {
    proof: 'old_tests',
    summary: msg('doubt.testsChangedInMerge', {
      tests: namesOf(tests),
      count: tests.length,
      side: side.name,
    }),
    file: file.path,
    ...oldAndNew(file, tests),
    output: messages.join('\n\n') || output,
  })
}
