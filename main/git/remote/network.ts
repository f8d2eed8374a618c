import type { Message } from '#contract/message'
import { errorMessage } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import { git, type Checkout, type GitResult } from '../core'
import { GitTimeout } from '../process/invoke'

/** Git has no time limit of its own. Code may be large, and a push of it may have a hook to pass. */
export const DEADLINES_MS = { refs: 60_000, code: 5 * 60_000, hookedCode: 15 * 60_000 }

interface Limits {
  deadlineMs: number
  signal?: AbortSignal
}

/** Runs a command that talks to a remote. At the deadline or on abort, it ends with its `ssh` and helpers. */
export async function overNetwork(
  checkout: Checkout,
  args: string[],
  { deadlineMs, signal = new AbortController().signal }: Limits,
): Promise<GitResult | { timedOut: Message }> {
  const processes = new ProcessTree()
  try {
    return await processes.endOnAbort(signal, () =>
      git({ ...checkout, processes }, args, { accept: 'any', deadlineMs }),
    )
  } catch (error) {
    if (error instanceof GitTimeout) return { timedOut: errorMessage(error) }
    throw error
  }
}
