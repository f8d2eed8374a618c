import { randomBytes } from 'node:crypto'
import type { Reason } from '#contract/reason'
import { lockHolderSchema, type LockHolder } from '#contract/task'
import { Emitter, type Event } from '../system/lifecycle'
import { localTime } from '../system/local-time'
import { reason } from '../system/reason'
import { oneLine } from '../system/text'

/** The right to run a task. */
export interface Lock {
  readonly agentId: string
  /** Why it is no longer ours, once that is known. */
  readonly loss: Reason | undefined
  readonly onDidLose: Event<void>
  /** Set where other clones merge into the same branch. */
  readonly shared?: SharedMerge
  /** Looks whether it is still ours, and gives the loss if not. */
  confirm(): Reason | undefined
  /** Does nothing to a lock that someone else has taken since. */
  release(): void | Promise<void>
}

/** Whoever waits for a remote that may be out of reach. */
export interface Waiter {
  signal: AbortSignal
  report(reason: Reason): void
}

export interface SharedMerge {
  /** Brings the change branch up to the remote's. */
  catchUp(waiter: Waiter): Promise<void>
  /** Advances the change branch, on the remote first. False if another clone has moved it meanwhile. */
  publish(commit: string, waiter: Waiter): Promise<boolean>
}

export function noLock(): Lock {
  return {
    agentId: newAgentId(),
    loss: undefined,
    onDidLose: new Emitter().event,
    confirm: () => undefined,
    release: () => undefined,
  }
}

export function newAgentId(): string {
  return `agent-${randomBytes(4).toString('hex')}`
}

/** Its values keep the whole holder, which `holderIn` gives back. */
export function lockedReason(holder: LockHolder): Reason {
  const since = new Date(holder.since)
  const local = Number.isNaN(since.getTime()) ? undefined : localTime(since)
  const locked = reason('locked', {
    holder: nameOf(holder),
    since: local ? `${local.day} ${local.time}` : 'an unknown time',
  })
  return { ...locked, values: { ...locked.values, ...holder } }
}

export function holderIn({ values }: Reason): LockHolder | undefined {
  return lockHolderSchema.safeParse(values).data
}

export function lossTo(holder: LockHolder | undefined): Reason {
  return reason('lock_taken', { holder: holder ? nameOf(holder) : 'someone else' })
}

function nameOf({ agent, host }: LockHolder): string {
  return oneLine(host ? `${agent} on ${host}` : agent, 1000)
}
