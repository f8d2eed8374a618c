import type { Reason } from '#contract/reason'
import type { RemoteSite } from '../../git/remote/refs'
import type { ProjectStore } from '../../system/project-store'
import type { Change } from '../../tasks/change/change'
import { lockedReason } from '../lock'
import { Ledger } from './ledger'
import { cloneId, holderOfRecord, isFromThisClone, type LockRecord } from './lock-record'
import { adoptEndings } from './results'
import { followTip } from './shared-branch'

interface SyncSite extends RemoteSite {
  store: ProjectStore
  change: Change
}

/** For a change that is not running: takes in what other clones have merged, and notes what they hold. */
export async function syncWithRemote(site: SyncSite): Promise<void> {
  const { store, change, repository, signal } = site
  const ledger = new Ledger(site, change.remoteName)
  await ledger.read()
  await followTip(repository, change.branch, ledger.tip)
  signal.throwIfAborted()

  const clone = cloneId(store)
  const held = new Map<string, Reason>()
  const merged = new Map<string, LockRecord>()
  for (const [id, { record }] of ledger.entries) {
    if (!change.find(id)) continue
    if (record?.state.kind === 'merged') merged.set(id, record)
    else if (!record || (record.state.kind === 'held' && !isFromThisClone(record, clone)))
      held.set(id, lockedReason(holderOfRecord(record)))
  }
  change.remoteWaits = held
  adoptEndings(change, merged)
}
