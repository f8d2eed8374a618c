import type { CheckRun } from '#contract/evidence'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { readCommit, readHead } from '../git/commit'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config/model'
import { refusal } from '../system/problem'
import type { Job } from '../tasks/job'
import { outputTail } from './check-log'
import type { CheckRunner } from './check-runner'
import { checksFor } from './checks'
import { failingTests } from './running/known-failures'
import { environmentFor } from './running/trial'

const OUTPUT_BYTES = 2000

interface Site {
  checks: CheckRunner
  repository: Checkout
  config: Config
  signal: AbortSignal
}

/** Runs a check again on the commit that it ran on, and adds the result to its round. It merges nothing. */
export async function rerunCheck(
  { checks, repository, config, signal }: Site,
  job: Job,
  runId: string,
): Promise<CheckRun> {
  const earlier = job.state.evidence.rounds
    .flatMap(({ checks }) => checks)
    .findLast(({ id }) => id === runId)
  // Only what the checkout defines today has been consented to.
  const defined = checksFor(config.gate.checks, [job.task, ...job.group.tasks])
  const index = defined.findIndex(({ command }) => command === earlier?.command)
  if (!earlier || index === -1) throw refusal(msg('check.removed'))

  const environment = environmentFor(repository.environment, job.group.name, job.id)
  const trial = {
    commit: await readCommit(repository, earlier.commit),
    tree: earlier.tree,
    config,
    environment,
    signal,
  }
  const before = await checks.known({ ...trial, checks: defined.slice(0, index) })
  const builds = before.flatMap((result) => (result?.builds ? result.check : []))
  const results = await checks.run({
    ...trial,
    checks: [...builds, ...defined.slice(index, index + 1)],
    reuse: 'none',
    trustsFailure: true,
  })
  // The last run is the check, or else the set-up that kept it from running.
  const run = results.at(-1)?.run ?? earlier
  job.dispatch({ type: 'checkRepeated', of: runId, run })
  return run
}

/** Tries commands on a clean checkout of HEAD, as the gate would run them. */
export async function tryChecks(
  { checks, repository, config, signal }: Site,
  {
    checks: commands = config.gate.checks,
    setup = config.worktree.setup,
  }: Omit<Params<'checks.try'>, 'project'>,
): Promise<Result<'checks.try'>> {
  const results = await checks.run({
    commit: await readHead(repository),
    tree: 'base',
    checks: checksFor(commands, []).filter(({ command }) => command.trim() !== ''),
    config: { ...config, worktree: { ...config.worktree, setup: setup?.trim() || null } },
    environment: repository.environment,
    reuse: 'none',
    trustsFailure: true,
    signal,
  })
  return results.map(({ run, report }) => ({
    ...run,
    failingTests: failingTests({ run, report }),
    output: outputTail(checks.logFolder, run.id, OUTPUT_BYTES),
  }))
}
