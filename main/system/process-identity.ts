import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { describeProcess, sendSignal } from './process-list'

const POLL_MS = 50

/** Names one process on this machine, even after its pid has been given to another. */
export const processIdentitySchema = z.object({ pid: z.number().int(), started: z.string() })
export type ProcessIdentity = z.infer<typeof processIdentitySchema>

export function ownIdentity(): ProcessIdentity {
  return { pid: process.pid, started: describeProcess(process.pid)?.started ?? '' }
}

export function isRunning({ pid, started }: ProcessIdentity): boolean {
  return describeProcess(pid)?.started === started
}

/** Asks one process to end, and kills it if it is still running after `graceMs`. */
export async function endProcess(identity: ProcessIdentity, graceMs: number): Promise<void> {
  // A stopped process handles no signal until it is continued.
  for (const name of ['SIGTERM', 'SIGCONT'] as const)
    if (isRunning(identity)) sendSignal([identity], name)
  const deadline = performance.now() + graceMs
  while (isRunning(identity) && performance.now() < deadline) await sleep(POLL_MS)
  if (isRunning(identity)) sendSignal([identity], 'SIGKILL')
}
