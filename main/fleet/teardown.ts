import { randomUUID } from 'node:crypto'
import { inEnglish } from '#contract/messages/render'
import type { ChangeState } from '../apply/change-state'
import type { ProjectServices } from '../apply/run-context'
import { treesFor } from '../apply/task-runner'
import { taskVariables } from '../apply/task-worktree'
import { logFile } from '../gate/check-log'
import { runCheck } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import type { Checkout } from '../git/core'
import { refusal } from '../system/problem'

/** Runs `worktree.teardown`. If it fails, what it was to release may still be there, so the worktree must stay. */
export async function runTeardown(
  { settings, store, ports }: ProjectServices,
  change: ChangeState,
  id: string,
  repository: Checkout,
  signal: AbortSignal,
): Promise<void> {
  const { worktree, gate } = settings.config
  if (!worktree.teardown) return
  const variables = taskVariables(change, id, await ports.portOf(change.name, id))
  const checkout = {
    folder: change.worktree(id),
    environment: { ...repository.environment, ...variables },
  }
  const logFolder = store.checkLogs(change.name, id)
  // With its tag on record, it is ended like the task's other processes, also after a crash.
  const processTag = randomUUID()
  change.updateRecord(id, { processTag })
  const run = await runCheck(
    { name: 'teardown', command: worktree.teardown },
    { checkout, commit: '', tree: 'task', logFolder, timeoutMs: gate.timeoutMs },
    treesFor(processTag).checks,
    signal,
  )
  if (run.outcome !== 'passed')
    throw refusal(
      `The teardown of ${id} failed: ${inEnglish(describeCheck(run))}.`,
      `Its output is in ${logFile(logFolder, run.id)}.`,
    )
}
