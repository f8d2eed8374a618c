import type { CheckRun } from '#contract/evidence'
import { logFile } from '../gate/check-log'
import { checksFor } from '../gate/checks'
import type { DeliveryContext } from './context'

/** Runs the project's checks, and the completed tasks' own, on a merge. The caller holds the merge queue. */
export async function checkResult(
  { services, repository, change, agents }: DeliveryContext,
  commit: string,
  signal: AbortSignal,
): Promise<CheckRun[]> {
  const { config } = services.settings
  const completed = change.tasks.filter(({ status }) => status === 'completed')
  const items = completed.flatMap(({ checklist }) => checklist)
  const checks = checksFor(config.gate.checks, items)
  if (checks.length === 0) return []
  agents.assertConsent()
  return services.checks.runAlone(change, {
    checks,
    config,
    commit,
    tree: 'merged',
    checkout: repository,
    logFolder: services.store.baseLogs(change.key),
    signal,
  })
}

export function logOf({ services, change }: DeliveryContext, run: CheckRun): string {
  return logFile(services.store.baseLogs(change.key), run.id)
}
