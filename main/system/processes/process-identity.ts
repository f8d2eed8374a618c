import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { errorCode } from '../error-code'
import { sendSignal, systemTable } from './this-system'

const POLL_MS = 50

/** Names one process on this machine, even after its pid has been given to another. */
export const processIdentitySchema = z.object({ pid: z.number().int(), started: z.string() })
export type ProcessIdentity = z.infer<typeof processIdentitySchema>

let own: ProcessIdentity | undefined

export function ownIdentity(): ProcessIdentity {
  own ??= { pid: process.pid, started: systemTable?.describe(process.pid)?.started ?? '' }
  return own
}

/** On macOS a start time costs a run of `ps`, so the cheap questions come first. Windows gives none. */
export function isRunning({ pid, started }: ProcessIdentity): boolean {
  if (pid === process.pid) return started === ownIdentity().started
  if (!exists(pid)) return false
  return started === (systemTable ? systemTable.describe(pid)?.started : '')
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

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    // Another user's process refuses the signal. On Windows, nothing else would tell it from ours.
    return errorCode(error) === 'EPERM' && systemTable !== undefined
  }
}
