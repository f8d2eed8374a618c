import type { CheckRun, Doubt } from '#contract/evidence'
import { msg } from '#contract/message'
import { commitWithEdits } from '../../git/trees'
import { oneLine } from '../../system/text'
import { isLockfile } from '../../worktrees/setup'
import type { CheckResult } from '../check-results'
import { hasFailed } from '../checks'
import { findRestorations, type Restoration } from './base-tests'
import { deletedTests } from './deleted-tests'
import { isIn, textsOf } from './expectation'
import { compareWithSides } from './merged-tests'
import { doubtsAbout, fewerTests, type Suite } from './old-test-doubts'
import { doubtfulFinding, failedFinding, finding, type Finding, type Submission } from './proof'
import { isFixture, isStatic, runsTests } from './test-side'

/** The base's tests, run as the base would run them, pass on the new code, and no fewer of them run. */
export async function proveOldTests(given: Submission, results: CheckResult[]): Promise<Finding> {
  const name = 'old_tests'
  const submission = { ...given, ...(given.resolved ?? given.reviewed) }
  if (results.length === 0) return finding(name, 'not_applicable', msg('proof.old.noChecks'))
  const restorations = await findRestorations(
    submission,
    results.map(({ check }) => check),
  )
  const suites = await findSuites(submission, results, restorations)

  const masked = suites.find(
    ({ base, head }) => (head.report?.failed ?? 0) > (base?.report?.failed ?? 0) && base?.report,
  )
  if (masked) return failedFinding(name, [maskedFailure(masked.head)])

  const runs: CheckRun[] = []
  const doubts = new Map<string, Doubt>()
  for (const suite of suites) {
    const { old, restored } = await runOldTests(submission, suite, results, restorations)
    if (old !== suite.head) runs.push(old.run)
    const found = holds(suite, old, restored)
      ? await fewerTests(submission, suite, restorations)
      : await doubtsAbout(submission, suite, old, restored)
    if (found.length === 0) found.push(...(await deletedTests(submission, suite, restorations)))
    for (const each of found) doubts.set(each.id, each)
  }
  const sides = await compareWithSides(given, results)
  const doubted = [...doubts.values()]
  for (const each of sides.doubts)
    if (!doubted.some(({ file }) => each.file === null || each.file === file))
      doubts.set(each.id, each)
  if (doubts.size > 0) return doubtfulFinding(name, [...doubts.values()], runs)

  if (submission.resolved && sides.count > 0)
    return finding(name, 'passed', msg('proof.old.bothSides', { count: sides.count }), runs)
  const count = Math.max(0, ...suites.map(({ required }) => required))
  if (count > 0) return finding(name, 'passed', msg('proof.old', { count }), runs)
  const uncounted = suites.find(
    ({ base, head }) => runsTests(head) && !head.report && base && !hasFailed(base.run),
  )
  if (uncounted)
    return finding(
      name,
      'unproved',
      msg('proof.old.uncounted', { command: oneLine(uncounted.head.check.command, 120) }),
      runs,
    )
  return finding(name, 'not_applicable', msg('proof.old.none'), runs)
}

/** The checks that the base had too, with what they gave there. */
async function findSuites(
  submission: Submission,
  results: CheckResult[],
  restorations: Restoration[],
): Promise<Suite[]> {
  const { task, base, files, isAnnounced } = submission
  const hasNewHarness = restorations.some(({ kind }) => kind !== 'test')
  const names = ({ check }: CheckResult, among: Restoration[]) =>
    among.some(({ file }) => check.command.includes(file.oldPath ?? file.path))
  const existing = restorations.filter(({ file }) => file.old)
  const added = restorations.filter(({ file }) => !file.old)
  const ofProject = results.filter(({ check }) => check.name !== null)
  const isCovered = ofProject.some(({ report }) => report)

  const heads = results.filter((result) => {
    if (result.check.task === task.id) return names(result, existing) && !names(result, added)
    if (result.check.name === null) return names(result, existing) || hasNewHarness || !isCovered
    return hasNewHarness || !isStatic(result)
  })
  const toRun = ofProject.filter((result) => result.builds || heads.includes(result))
  await submission.run(
    base,
    toRun.map(({ check }) => check),
    { reuse: 'any' },
  )
  const onBase = await submission.known(
    base,
    heads.map(({ check }) => check),
  )

  const announced = files.filter(
    (file) => file.old && [file.path, file.oldPath ?? ''].some((each) => each && isAnnounced(each)),
  )
  const texts = await Promise.all(announced.map((file) => textsOf(submission.repository, file)))
  return heads.map((head, index) => {
    const report = onBase[index]?.report
    const expected = (report?.tests ?? []).filter(
      (test) => test.outcome === 'passed' && !texts.some((file) => isIn(test, file)),
    )
    // Without names, nothing tells how many of the tests are in the files that may change.
    const isKnown = report?.hasAllNames || announced.length === 0
    const required = report?.hasAllNames
      ? expected.length
      : Math.min(report?.passed ?? 0, isKnown ? Infinity : 1)
    return { head, base: onBase[index], expected, required }
  })
}

/** Gives the result under the base's tests, and what was put back for it. */
async function runOldTests(
  submission: Submission,
  suite: Suite,
  results: CheckResult[],
  all: Restoration[],
) {
  const { repository, head, files } = submission
  const builds = results.slice(0, results.indexOf(suite.head)).filter((result) => result.builds)
  const runWith = async (restored: Restoration[]) => {
    if (restored.length === 0) return { old: suite.head, restored }
    const commit = await commitWithEdits(
      repository,
      head.id,
      new Map(restored.flatMap(({ edits }) => edits)),
    )
    const checks = [...builds, suite.head].map(({ check }) => check)
    return { old: (await submission.run(commit, checks)).at(-1) ?? suite.head, restored }
  }
  const tests = all.filter(({ kind }) => kind === 'test')

  // What makes a check run at all on such a base, as in a new project, is the task's own work.
  if (suite.base && hasFailed(suite.base.run) && !suite.base.report)
    return runWith(tests.filter(({ file }) => file.old))
  const first = await runWith(all)
  if (holds(suite, first.old, all) || tests.length === all.length || first.old.report?.failed)
    return first

  // No test failed, so the old settings may just not fit the new code or the new tools. The count still has to hold.
  const hasNewTools = files.some(({ path }) => isLockfile(path))
  if (suite.required === 0 && !(hasNewTools && isStatic(suite.head))) return first
  const second = await runWith(
    all.filter(({ kind }) => kind === 'test' || (kind === 'script' && !hasNewTools)),
  )
  return holds(suite, second.old, second.restored) ? second : first
}

function holds(
  { required }: Suite,
  { run, report, rewrote }: CheckResult,
  restored: Restoration[],
): boolean {
  if ((report?.passed ?? 0) < required) return false
  // A runner that updates its snapshots passes whatever they were.
  if (rewrote && restored.some(({ file }) => file.old && isFixture(file.path))) return false
  if (!hasFailed(run)) return true
  // Without the new tests, a threshold on coverage can fail although every old test passes.
  const allPassed = report !== null && report.passed > 0 && report.failed + report.broken === 0
  return allPassed && run.outcome !== 'timeout' && !restored.some(({ kind }) => kind === 'script')
}

function maskedFailure({ check, report }: CheckResult) {
  const names = (report?.tests ?? [])
    .filter(({ outcome }) => outcome === 'failed')
    .map(({ name }) => `- ${oneLine(name)}`)
  return {
    summary: msg('gate.maskedFailure', {
      command: oneLine(check.command, 120),
      count: report?.failed ?? 0,
    }),
    detail: `\`${oneLine(check.command)}\` exits with 0, but these tests fail:\n${names.slice(0, 20).join('\n')}`,
  }
}
