import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import { makeIgnoredFolder, renamePatiently, temporaryName } from '../system/files'
import { Emitter } from '../system/lifecycle'
import { ownIdentity } from '../system/processes/process-identity'
import { LeaseWatch, renewalInterval } from './lease'
import { lossTo, newAgentId, type Holder, type Lock } from './lock'
import {
  assertNoLinks,
  holderOf,
  isHolderRunning,
  liveLegacyLock,
  lockFiles,
  parseLock,
  RELEASED,
  type LockFiles,
  type LockInfo,
} from './lock-files'

const LONGEST_RENEWAL_MS = 20_000

const leases = new LeaseWatch()

/** A task's lock among those who share this checkout. */
export class TaskLock implements Lock {
  loss: Reason | undefined
  private readonly lost = new Emitter()
  private renewal: NodeJS.Timeout | undefined
  readonly onDidLose = this.lost.event

  private constructor(
    private readonly files: LockFiles,
    private readonly info: LockInfo,
    private version: number,
  ) {}

  static acquire(
    root: string,
    change: string,
    task: string,
    timeoutMinutes: number,
    { force = false } = {},
  ): TaskLock | Holder {
    const files = lockFiles(root, change, task)
    assertNoLinks(root, files)
    if (force) fs.rmSync(files.legacy, { force: true })
    const legacy = liveLegacyLock(files)
    if (legacy) return holderOf(legacy)

    makeIgnoredFolder(path.dirname(files.copy))
    const { record } = files
    const now = new Date().toISOString()
    const info = {
      task_id: task,
      agent_id: newAgentId(),
      started_at: now,
      timeout_minutes: timeoutMinutes,
      hostname: os.hostname(),
      renewed_at: now,
      process: ownIdentity(),
    }
    for (;;) {
      const { version, text = RELEASED } = record.read()
      if (text !== RELEASED && !force) {
        const held = parseLock(text)
        // A record that cannot be read may be a live one.
        if (!held) {
          const agent = msg('lock.unreadable', { folder: record.folder })
          return { agent, host: '', since: '' }
        }
        if (isLive(held, record.folder, version)) return holderOf(held)
      }
      const lock = new TaskLock(files, info, version)
      if (!lock.write()) continue
      lock.renewal = setInterval(() => lock.renew(), renewalOf(info)).unref()
      return lock
    }
  }

  get agentId(): string {
    return this.info.agent_id
  }

  /** After a sleep the lease may be about to be taken, and only a swap settles who has it. */
  confirm(): Reason | undefined {
    const age = Math.abs(Date.now() - Date.parse(this.info.renewed_at ?? ''))
    if (age > renewalOf(this.info)) this.renew()
    if (!this.isHeld) this.lose()
    return this.loss
  }

  release(): void {
    const { record, copy } = this.files
    clearInterval(this.renewal)
    this.lost.dispose()
    if (!this.isHeld || !fs.existsSync(record.folder)) return
    fs.rmSync(copy, { force: true })
    record.swap(this.version, RELEASED)
  }

  /** A lock whose folder was cleaned away is still ours: nobody else has taken it. */
  private get isHeld(): boolean {
    if (this.loss) return false
    const { version, text } = this.files.record.read()
    if (version === 0) return true
    return version === this.version && parseLock(text)?.agent_id === this.agentId
  }

  private renew(): void {
    try {
      // Writing would bring back a `.cc-spec/` that has gone, as on a switch of branch.
      if (!fs.existsSync(this.files.record.folder)) return
      this.info.renewed_at = new Date().toISOString()
      if (!this.isHeld || !this.write()) this.lose()
    } catch {
      // A disk that is full now may not be at the next renewal, and the lock is still ours.
    }
  }

  private lose(): void {
    if (this.loss) return
    const taker = parseLock(this.files.record.read().text)
    this.loss = lossTo(taker && holderOf(taker))
    clearInterval(this.renewal)
    this.lost.fire()
  }

  private write(): boolean {
    const { record, copy } = this.files
    const text = `${JSON.stringify({ version: 1, ...this.info }, null, 2)}\n`
    if (!record.swap(this.version, text)) return false
    this.version++
    const temporary = temporaryName(copy)
    fs.writeFileSync(temporary, text)
    renamePatiently(temporary, copy)
    return true
  }
}

function renewalOf(lock: LockInfo): number {
  return renewalInterval(lock.timeout_minutes * 60_000, LONGEST_RENEWAL_MS)
}

/** A dead process holds nothing. Any other holder has the lock until it is seen not to renew it. */
function isLive(lock: LockInfo, key: string, version: number): boolean {
  const isRunning = isHolderRunning(lock)
  if (isRunning === false) return false
  return !leases.hasExpired(key, {
    stamp: `${version} ${lock.agent_id}`,
    lengthMs: lock.timeout_minutes * 60_000,
    renewalMs: renewalOf(lock),
    renewedAt: isRunning ? undefined : (lock.renewed_at ?? lock.started_at),
  })
}
