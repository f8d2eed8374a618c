import type { CheckRun } from '#contract/evidence'
import { joined, msg, type Message } from '#contract/message'
import { logFile } from '../gate/check-log'
import type { CheckResult } from '../gate/check-results'
import { checksFor, hasFailed } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import { environmentFor, type Trial } from '../gate/running/trial'
import { readCommit, type Commit } from '../git/commit'
import type { DeliveryContext } from './context'
import { readWorkBranch } from './standing'

/** The project's checks, and the completed tasks' own, on a commit that is to be delivered. */
function trialOn(
  { services, repository, change }: DeliveryContext,
  commit: Commit,
): Omit<Trial, 'signal'> {
  const { config } = services.settings
  const completed = change.tasks.filter(({ status }) => status === 'completed')
  const environment = environmentFor(repository.environment, change.name, change.branchOwner?.id)
  return {
    commit,
    config,
    environment,
    tree: 'merged',
    checks: checksFor(config.gate.checks, completed),
  }
}

/** Runs the checks that have not yet passed on this code. `tree` is what they made of it. */
export async function checkResult(
  context: DeliveryContext,
  commit: string,
  signal: AbortSignal,
): Promise<{ tree: string; results: CheckResult[] }> {
  const { services, repository, agents } = context
  const trial = trialOn(context, await readCommit(repository, commit))
  if ((await services.checks.known(trial)).includes(undefined)) agents.assertConsent()
  return services.checks.settle({ ...trial, signal })
}

/** The checks that fail on the work's branch as it stands. None before any task is merged. */
export async function failuresOnBranch(
  context: DeliveryContext,
  signal: AbortSignal,
): Promise<Message[]> {
  const branch =
    context.change.taskStates.some(({ lastMerge }) => lastMerge) && (await readWorkBranch(context))
  const { results } = branch ? await checkResult(context, branch.commit, signal) : { results: [] }
  return results
    .map(({ run }) => run)
    .filter(hasFailed)
    .map(describeCheck)
}

/** What the store knows of the checks on exactly this code. It runs nothing. */
export async function describeResult(context: DeliveryContext, commit: string): Promise<Message> {
  const trial = trialOn(context, await readCommit(context.repository, commit))
  const known = await context.services.checks.known({ ...trial, reuse: 'any' })
  const failing = known.flatMap((result) =>
    result && hasFailed(result.run) ? describeCheck({ ...result.run, tree: 'task' }) : [],
  )
  const missing = known.filter((result) => !result || result.rewrote).length
  if (failing.length > 0) return msg('verdict.result.failed', { why: joined(failing, 'clauses') })
  if (missing > 0) return msg('verdict.result.missing', { count: missing })
  return known.length > 0
    ? msg('verdict.result', { count: known.length })
    : msg('verdict.result.none')
}

export function logOf({ services }: DeliveryContext, run: CheckRun): string {
  return logFile(services.checks.logFolder, run.id)
}
