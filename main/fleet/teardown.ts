import { randomUUID } from 'node:crypto'
import { msg } from '#contract/message'
import type { RunServices } from '../apply/run'
import { logFile } from '../gate/check-log'
import { runCheck } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import type { Checkout } from '../git/core'
import { refusal } from '../system/problem'
import type { Job } from '../tasks/job'
import { processesFor } from '../tasks/processes'
import { forSetup } from '../worktrees/setup'
import { learnCopiedSecrets } from '../worktrees/worktrees'

/** Runs `worktree.teardown`. If it fails, what it was to release may still be there, so the worktree must stay. */
export async function runTeardown(
  { settings, worktrees }: Pick<RunServices, 'settings' | 'worktrees'>,
  job: Job,
  repository: Checkout,
  signal: AbortSignal,
): Promise<void> {
  const { worktree, gate } = settings.config
  if (!worktree.teardown) return
  const checkout = forSetup(job, await worktrees.checkoutOf(job, repository))
  await learnCopiedSecrets(repository, settings.config)
  const { id, checkLogs: logFolder } = job
  // With its tag on record, it is ended like the task's other processes, also after a crash.
  const processTag = randomUUID()
  job.dispatch({ type: 'teardownStarted', processTag })
  const run = await runCheck(
    { name: 'teardown', command: worktree.teardown },
    {
      checkout,
      commit: '',
      tree: 'task',
      logFolder,
      timeoutMs: gate.timeoutMs,
      enclose: (program) => worktrees.sandbox.enclose(program),
    },
    processesFor(processTag).checks,
    signal,
  )
  if (run.outcome !== 'passed')
    throw refusal(
      msg('cleanup.teardownFailed', { id, why: describeCheck(run) }),
      msg('cleanup.teardownFailed.remedy', { file: logFile(logFolder, run.id) }),
    )
}
