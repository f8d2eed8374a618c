import type { Result } from '#contract/requests'
import type { ChangeState } from '../apply/change-state'
import type { Caller, Runs } from '../apply/runs'
import { problemsOf } from '../system/problem'

/** Takes up the tasks that were under way, or queued, when their engine died. One that cannot start holds up no other. */
export async function recoverTasks(
  runs: Runs,
  changes: ChangeState[],
  caller: Caller,
): Promise<Result<'fleet.recover'>> {
  const report: Result<'fleet.recover'> = { resumed: [], failed: [] }
  for (const change of changes) {
    for (const task of cutShortIn(change, runs)) {
      const place = { change: change.name, task }
      try {
        await runs.runTask(change, task, { kind: 'run' }, caller)
        report.resumed.push(place)
      } catch (error) {
        report.failed.push({ ...place, problems: problemsOf(error) })
      }
    }
  }
  return report
}

function cutShortIn(change: ChangeState, runs: Runs): string[] {
  const cutShort = change.plan.tasks.filter(({ id, status }) => {
    const { ended, removal } = change.record(id)
    const wasQueued = change.spawned !== null && status === 'pending' && !ended
    const isOpen = (status === 'in_progress' || wasQueued) && !removal
    return isOpen && !runs.find(change.name)?.holds(id)
  })
  return cutShort.map(({ id }) => id)
}
