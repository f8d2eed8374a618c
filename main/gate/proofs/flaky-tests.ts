import { msg } from '#contract/message'
import { oneLine, someOf } from '../../system/text'
import type { CheckResult } from '../check-results'
import { hasFailed } from '../checks'
import { bulleted, type Failure } from '../failures'
import { ownName, textsOf } from './expectation'
import { quotedTest, type Submission } from './proof'
import { isTestSide, runsTests } from './test-side'

/** How many passes in a row clear work that was found flaky in an earlier round. */
const CLEARING_RUNS = 3

/** A test that fails and then passes on one tree costs no round, unless this work wrote it. */
export async function flakyNewTests(
  submission: Submission,
  results: CheckResult[],
): Promise<Failure[]> {
  const { repository, files, task } = submission
  const flaky = results.filter(({ run }) => run.excuse?.why === 'flaky')
  if (flaky.length === 0) return []
  const changed = files.filter(
    ({ path, added }) => added > 0 && (isTestSide(path) || path.endsWith('.rs')),
  )
  const texts = await Promise.all(changed.map((file) => textsOf(repository, file)))
  const isNew = (name: string) =>
    texts.some(
      ({ before, after }) =>
        after.includes(ownName({ name })) && !before.includes(ownName({ name })),
    )

  const found = flaky.flatMap((result) => {
    const { check, run } = result
    const named = run.excuse?.tests ?? []
    const own = named.filter(isNew)
    // A runner that names no test leaves it open whose test it was.
    const mayBeOwn =
      named.length === 0 &&
      (check.task === task.id || runsTests(result)) &&
      changed.some(({ path }) => isTestSide(path))
    if (own.length === 0 && !mayBeOwn) return []
    const command = oneLine(check.command, 120)
    const tests = someOf(own.map(quotedTest), 3)
    const failure = {
      summary:
        own.length > 0
          ? msg('gate.flakyNewTest', { tests, count: own.length })
          : msg('gate.flakyCheck', { command }),
      detail: `\`${command}\` failed, and then passed on the same code. Make your tests give the same result every time: look for timing, order, randomness and state outside the checkout.\n${bulleted(own)}`,
    }
    return { result, failure }
  })

  const failures: Failure[] = []
  for (const { result, failure } of found)
    if (!result.isReused || !(await passesSteadily(submission, result, results)))
      failures.push(failure)
  return failures
}

/** The store would repeat one odd failure for as long as the code stays the same, so the check runs again. */
async function passesSteadily(
  submission: Submission,
  suspect: CheckResult,
  results: CheckResult[],
): Promise<boolean> {
  const builders = results.slice(0, results.indexOf(suspect)).filter(({ builds }) => builds)
  const checks = [...builders, suspect].map(({ check }) => check)
  const options = { reuse: 'none', trustsFailure: true } as const
  for (let passes = 0; passes < CLEARING_RUNS; passes++) {
    const again = await submission.run(submission.head, checks, options)
    if (again.some(({ run }) => hasFailed(run))) return false
  }
  return true
}
