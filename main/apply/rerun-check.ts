import type { CheckRun } from '#contract/evidence'
import { msg } from '#contract/message'
import type { CheckRunner } from '../gate/check-runner'
import { checksFor } from '../gate/checks'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config/model'
import { refusal } from '../system/problem'
import type { Job } from '../tasks/job'

/** Runs a check again on the commit that it ran on, and adds the result to its round. It merges nothing. */
export async function rerunCheck(
  checks: CheckRunner,
  {
    job,
    runId,
    repository,
    config,
  }: { job: Job; runId: string; repository: Checkout; config: Config },
  signal: AbortSignal,
): Promise<CheckRun> {
  const { group } = job
  const earlier = job.state.evidence.rounds
    .flatMap(({ checks }) => checks)
    .find(({ id }) => id === runId)
  // Only what the checkout defines today has been consented to.
  const check = checksFor(config.gate.checks, job.task.checklist).find(
    ({ command }) => command === earlier?.command,
  )
  if (!earlier || !check) throw refusal(msg('check.removed'))

  const { commit, tree } = earlier
  const checkout = {
    ...repository,
    environment: { ...repository.environment, WAVEDECK_TASK_ID: job.id },
  }
  const request = {
    checks: [check],
    config,
    commit,
    tree,
    checkout,
    logFolder: job.checkLogs,
    signal,
  }
  // The last run is the check, or else the set-up that kept it from running.
  const run =
    (await group.mergeQueue.run(() => checks.runAlone(group, request), signal)).at(-1) ?? earlier
  job.dispatch({ type: 'checkRepeated', of: runId, run })
  return run
}
