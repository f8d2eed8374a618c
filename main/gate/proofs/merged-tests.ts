import type { Doubt } from '#contract/evidence'
import { msg } from '#contract/message'
import { readFileAt } from '../../git/changed-files'
import { readCommit } from '../../git/commit'
import { mergeBase } from '../../git/history'
import { oneLine } from '../../system/text'
import type { CheckResult } from '../check-results'
import type { WorkMerge } from '../resolution/dropped-changes'
import type { TestReport } from '../test-runs/report'
import { doubtsAboutExpectations } from './conflicted-tests'
import { bodyOf, squeezed } from './deleted-tests'
import { isIn, oldAndNew, ownName, type TestCase } from './expectation'
import { namesOf } from './old-test-doubts'
import { doubt, type Submission } from './proof'
import { isTestSide } from './test-side'

/** One check's reports on the two sides of a merge, and on the commit where they parted. */
type Reports = Record<'ours' | 'theirs' | 'ancestor', TestReport>

const NO_TESTS: TestReport = {
  ...{ passed: 0, failed: 0, skipped: 0, broken: 0 },
  ...{ runners: [], tests: [], hasAllNames: true },
}

/**
 * A file in conflict has no old version that could be put back. So the tests that pass on either side of the
 * latest conflict must still run and pass, unless the other side removed them. `count` is how many there are.
 */
export async function compareWithSides(
  submission: Submission,
  results: CheckResult[],
): Promise<{ doubts: Doubt[]; count: number }> {
  const { repository, files, merges, resolved, isAnnounced } = submission
  const found = { doubts: [] as Doubt[], count: 0 }
  const merge = merges.findLast(({ conflicts }) => conflicts.length > 0)
  const hasTests = merge?.conflicts.some((file) => isTestSide(file) || file.endsWith('.rs'))
  if (!merge || !(hasTests || resolved)) return found
  const fork = await mergeBase(repository, merge.ours.commit, merge.theirs.commit)
  // The conflict may have been resolved so that no test runs any more, and so no report says that a check has tests.
  const heads = results.filter(({ check, report }) => check.name !== null || report)
  if (!fork || heads.length === 0) return found

  const checks = heads.map(({ check }) => check)
  const reportsOn = async (id: string) => {
    const commit = await readCommit(repository, id)
    await submission.run(commit, checks, { reuse: 'any' })
    return (await submission.known(commit, checks)).map((result) => result?.report)
  }
  const onOurs = await reportsOn(merge.ours.commit)
  const onTheirs = await reportsOn(merge.theirs.commit)
  const onFork = await reportsOn(fork)
  for (const [index, head] of heads.entries()) {
    const [ours, theirs, ancestor] = [onOurs[index], onTheirs[index], onFork[index]]
    const reports = {
      ours: ours ?? NO_TESTS,
      theirs: theirs ?? NO_TESTS,
      ancestor: ancestor ?? NO_TESTS,
    }
    const now = head.report ?? NO_TESTS
    const required = afterMerge(reports, ({ passed }) => passed)
    const hasNames = [now, ...Object.values(reports)].every(({ hasAllNames }) => hasAllNames)
    const { lost, count } = hasNames ? lostTests(reports, now) : { lost: [], count: required }
    const mayBeRenamed = now.passed >= count + lost.length
    found.count = Math.max(found.count, count)
    found.doubts.push(...(await doubtsAboutLost(submission, merge, lost, mayBeRenamed)))
    // An ordinary task may have removed tests of its own, in other files.
    const needsCount = (resolved || !hasNames) && !files.some(({ path }) => isAnnounced(path))
    if (needsCount && now.passed < required && found.doubts.length === 0)
      found.doubts.push(fewerThanMerged(submission, head, required))
    // Without `resolved`, one side is the base, and the other has only tests that the task itself wrote.
    if (!resolved || !head.report || found.doubts.length > 0) continue
    const builds = results.slice(0, results.indexOf(head)).filter((result) => result.builds)
    const conflict = { merge, fork, reports }
    found.doubts.push(...(await doubtsAboutExpectations(submission, conflict, { head, builds })))
  }
  return found
}

/** Each side's additions and removals count. Both may have added the same test, so the larger side is the limit. */
function afterMerge(reports: Reports, count: (report: TestReport) => number): number {
  const [ours, theirs] = [count(reports.ours), count(reports.theirs)]
  return Math.max(0, Math.min(ours + theirs - count(reports.ancestor), Math.max(ours, theirs)))
}

function passing({ tests }: TestReport): TestCase[] {
  return tests.filter(({ outcome }) => outcome === 'passed')
}

/** Without their suites, which the other side may have renamed. */
function passingByName(report: TestReport): Map<string, TestCase[]> {
  const groups = new Map<string, TestCase[]>()
  for (const test of passing(report)) {
    const group = groups.get(ownName(test)) ?? []
    group.push(test)
    groups.set(ownName(test), group)
  }
  return groups
}

function lostTests(reports: Reports, head: TestReport) {
  const { ours, theirs, ancestor } = reports
  const byName = new Map([ours, theirs, ancestor, head].map((each) => [each, passingByName(each)]))
  const lost: TestCase[] = []
  let count = 0
  for (const name of new Set([...passing(ours), ...passing(theirs)].map(ownName))) {
    const named = (report: TestReport) => byName.get(report)?.get(name) ?? []
    const required = afterMerge(reports, (report) => named(report).length)
    const kept = Math.min(required, named(head).length)
    count += kept
    const [test] = [...named(theirs), ...named(ours)]
    if (test && kept < required) lost.push(test)
  }
  return { lost, count }
}

async function doubtsAboutLost(
  { repository, head, isAnnounced }: Submission,
  { conflicts, ours, theirs }: WorkMerge,
  lost: TestCase[],
  mayBeRenamed: boolean,
): Promise<Doubt[]> {
  if (lost.length === 0) return []
  const doubts: Doubt[] = []
  const explained = new Set<TestCase>()
  for (const path of conflicts.filter((file) => !isAnnounced(file))) {
    const after = (await readFileAt(repository, head.id, path)) ?? ''
    for (const side of [theirs, ours]) {
      const texts = { path, before: (await readFileAt(repository, side.commit, path)) ?? '', after }
      const tests: TestCase[] = []
      for (const test of lost) {
        const isHere = isIn(test, texts) && texts.before.includes(ownName(test))
        if (!isHere || explained.has(test)) continue
        explained.add(test)
        const body = await bodyOf(texts, ownName(test))
        const isRenamed =
          mayBeRenamed &&
          !after.includes(ownName(test)) &&
          body.filter((line) => squeezed(after).includes(line)).length * 2 > body.length
        if (!isRenamed) tests.push(test)
      }
      if (tests.length === 0) continue
      const names = tests.map(({ name }) => name).sort()
      doubts.push(
        doubt([side.commit, path, names], {
          proof: 'old_tests',
          summary: msg('doubt.testsLostInMerge', {
            tests: namesOf(tests),
            count: tests.length,
            side: side.name,
          }),
          file: path,
          ...oldAndNew(texts, tests),
          output: names.join('\n'),
        }),
      )
    }
  }
  return doubts
}

function fewerThanMerged(
  { head }: Submission,
  { check, report }: CheckResult,
  required: number,
): Doubt {
  return doubt([check.command, head.tree], {
    proof: 'old_tests',
    summary: msg('doubt.fewerThanMerged', {
      command: oneLine(check.command, 120),
      now: report?.passed ?? 0,
      before: required,
    }),
    ...{ file: null, before: '', after: '', output: '' },
  })
}
