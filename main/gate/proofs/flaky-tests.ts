import { msg } from '#contract/message'
import { oneLine, someOf } from '../../system/text'
import type { CheckResult } from '../check-results'
import { bulleted, type Failure } from '../failures'
import { ownName, textsOf } from './expectation'
import { quotedTest, type Submission } from './proof'
import { isTestSide, runsTests } from './test-side'

/** A test that fails and then passes on one tree costs no round, unless this work wrote it. */
export async function flakyNewTests(
  { repository, files, task }: Submission,
  results: CheckResult[],
): Promise<Failure[]> {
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

  return flaky.flatMap((result) => {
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
    return {
      summary:
        own.length > 0
          ? msg('gate.flakyNewTest', { tests, count: own.length })
          : msg('gate.flakyCheck', { command }),
      detail: `\`${command}\` failed, and then passed on the same code. Make your tests give the same result every time: look for timing, order, randomness and state outside the checkout.\n${bulleted(own)}`,
    }
  })
}
