import { randomBytes } from 'node:crypto'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import { lockHolderSchema, type LockHolder } from '#contract/task'
import { Emitter, type Event } from '../system/lifecycle'
import { localTime } from '../system/local-time'
import { reason } from '../system/reason'
import { oneLine, shortened } from '../system/text'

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

/** A caller that waits for a remote, which may be out of reach. */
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

/** Where a lock cannot be read, `agent` says so. */
export type Holder = Omit<LockHolder, 'agent'> & { agent: Message }

export function noLock(): Lock {
  return {
    agentId: newAgentId(),
    loss: undefined,
    onDidLose: new Emitter().event,
    confirm: () => undefined,
    release: () => undefined,
  }
}

/** For a candidate or a tester, which works under its task's lock and merges nothing. */
export function borrowedLock(lock: Lock): Lock {
  return { ...noLock(), agentId: lock.agentId, confirm: () => lock.confirm() }
}

export function newAgentId(): string {
  return `agent-${randomBytes(4).toString('hex')}`
}

/** Its values keep the whole holder, which `holderIn` gives back. */
export function lockedReason(holder: Holder): Reason {
  const since = new Date(holder.since)
  const local = Number.isNaN(since.getTime()) ? undefined : localTime(since)
  const values = {
    ...holder,
    agent: inEnglish(holder.agent),
    holder: nameOf(holder),
    when: local ? `${local.day} ${local.time}` : msg('lock.unknownTime'),
  }
  return reason('locked', values)
}

export function holderIn({ text }: Reason): LockHolder | undefined {
  return typeof text === 'string' ? undefined : lockHolderSchema.safeParse(text.values).data
}

export function lossTo(holder: Holder | undefined): Reason {
  return reason('lock_taken', { holder: holder ? nameOf(holder) : msg('lock.someoneElse') })
}

function nameOf({ agent, host }: Holder): Message {
  const name = shortened(agent, 500)
  return host ? msg('lock.holder', { agent: name, host: oneLine(host, 500) }) : name
}
