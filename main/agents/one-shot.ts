import type { Message } from '#contract/message'
import type { Usage } from '#contract/usage'
import type { Environment } from '../system/environment'
import type { ProcessTree } from '../system/processes/process-tree'
import type { Policy } from './sandbox/policy'

/** One question to an agent that can only read, with an answer in a given shape. */
export interface OneShot {
  prompt: string
  /** A file whose text is added to the system prompt. */
  instructionsFile: string
  schema: object
  cwd: string
  /** Folders that it may read besides `cwd`. */
  readable: string[]
  environment: Environment
  model: string | null
  /** A conversation to start from. The original never sees what follows. */
  fork: string | null
  timeoutMs: number
  processes: ProcessTree
  /** Set if the whole program is to run in the sandbox. */
  policy?: Policy
}

export type OneShotResult = ({ answer: unknown } | { failure: Message; rateLimit?: RateLimit }) & {
  costUsd: number | null
  tokens?: Omit<Usage, 'costUsd'>
}

export interface RateLimit {
  /** In milliseconds since the epoch. Null where the service did not say. */
  resetsAt: number | null
}

export interface Reviewer {
  /** The agent's name in the configuration. */
  name: string
  ask(shot: OneShot, signal: AbortSignal): Promise<OneShotResult>
}
