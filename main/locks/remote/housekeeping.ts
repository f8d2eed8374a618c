import type { Checkout } from '../../git/core'
import type { JobGroup } from '../../tasks/job'
import { newAgentId } from '../lock'
import type { Ledger } from './ledger'
import { recordOf, type LockRecord, type LockState } from './lock-record'
import { finalState } from './results'
import { followTip } from './shared-branch'

/** Starts the remote's branch, or adds to it what was merged here before the plan was shared. */
export async function shareEarlierWork(
  { repository, group }: { repository: Checkout; group: JobGroup },
  ledger: Ledger,
  clone: string,
): Promise<void> {
  for (;;) {
    const ahead = await followTip(repository, group.branch, ledger.tip)
    if (!ahead) return
    const states = new Map<string, LockState>()
    for (const { id } of group.tasks) {
      const state = finalState(group.job(id))
      if (state.kind === 'merged' && !ledger.entries.has(id)) states.set(id, state)
    }
    if (await ledger.write(recordsOf(states, clone), ahead)) return
  }
}

/** Releases locks on behalf of holders who are gone. */
export async function freeLocks(tasks: string[], ledger: Ledger, clone: string): Promise<void> {
  const states = new Map(tasks.map((id) => [id, { kind: 'released' } as const]))
  if (states.size > 0) await ledger.write(recordsOf(states, clone))
}

function recordsOf(states: Map<string, LockState>, clone: string): Map<string, LockRecord> {
  const claim = { agent: newAgentId(), clone, since: new Date().toISOString() }
  return new Map([...states].map(([id, state]) => [id, recordOf(claim, state)]))
}
