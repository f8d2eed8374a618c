import type { CheckRun } from '#contract/evidence'
import { msg, type Message } from '#contract/message'
import { hasFailed } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import { ProblemError, refusal, type Explanation } from '../system/problem'
import { someOf } from '../system/text'
import { checkResult, logOf } from './check-result'
import type { DeliveryContext } from './context'

// What `land` and `pr` both ask of the work before it leaves its branch.

export function assertFinished(
  { change: { tasks } }: DeliveryContext,
  { unfinished }: { unfinished?: boolean },
): void {
  const open = tasks.filter(({ status }) => status !== 'completed').map(({ id }) => id)
  if (open.length > 0 && !unfinished) {
    throw refusal(msg('land.unfinished', { tasks: someOf(open) }), msg('land.unfinished.remedy'))
  }
}

/** Runs the checks that have not yet passed on a commit, and refuses if one fails. `tree` is what they made of it. */
export async function prove(
  context: DeliveryContext,
  commit: string,
  explain: (result: Message) => Explanation,
  signal: AbortSignal,
): Promise<{ checks: CheckRun[]; tree: string }> {
  const { tree, results } = await checkResult(context, commit, signal)
  const problems = results
    .filter(({ run }) => hasFailed(run))
    .map(({ run }) => ({
      code: 'refused' as const,
      file: logOf(context, run),
      ...explain(describeCheck(run)),
    }))
  if (problems.length > 0) throw new ProblemError(problems)
  return { checks: results.flatMap(({ run, isReused }) => (isReused ? [] : run)), tree }
}
