import { z } from 'zod'
import { joined, msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Usage } from '#contract/usage'
import type { Environment } from '../../system/environment'
import { checkCli, findCli, type AgentCli } from '../installation'
import { isOutOfCredit } from '../out-of-credit'
import { plausibleResetTime, resetTimeIn } from '../reset-time'
import type { Needs } from '../sandbox/enclosure/needs'
import type { Access } from './access'
import type { Confinement } from './confinement'
import type {
  AgentRequest,
  Decision,
  Failure,
  Invocation,
  Outcome,
  Turn,
  UsageReport,
} from './protocol'

/** An agent that shows no interface of its own, and reports its progress through a pipe. */
export interface HeadlessCli extends Pick<AgentCli, 'name' | 'howToLogIn'> {
  /** Whether its turns keep its commands in the sandbox. */
  isSandboxed?: boolean
  /** A conversation goes on in another folder than it began in. */
  resumesAnywhere?: boolean
  /** Its own sandbox opens all ports of a host or none. */
  cannotOpenPorts?: boolean
  /** Set for any other, whose whole program is put there. */
  needs?: Needs
  /** For a CLI that tells no cost, and its tokens only as a turn ends. */
  cost?: CostEstimate
  /**
   * The CLI's settings in a worktree. Sandboxed commands cannot change them, and an edit needs the
   * user's permission.
   */
  settingsPaths: string[]
  /** Further files that it needs permission to edit. */
  guardedPaths?: string[]
  /** The path of its program. Both throw a problem with its remedy. */
  find(environment: Environment, cwd: string): string
  check(environment: Environment, cwd: string): Promise<void>
  turn(request: TurnRequest): Invocation | Promise<Invocation>
  /** A turn that can only read, and whose last message is JSON of the given shape. */
  verdict(request: VerdictRequest): Invocation | Promise<Invocation>
  driver(site: DriverSite): Driver | Promise<Driver>
}

export function builtInCli(
  cli: AgentCli & Omit<HeadlessCli, 'find' | 'check'>,
): AgentCli & HeadlessCli {
  return {
    ...cli,
    find: (environment, cwd) => findCli(cli, environment, cwd),
    check: (environment, cwd) => checkCli(cli, environment, cwd),
  }
}

/** Runs the turns of one conversation. */
export interface Driver {
  run(turn: Turn, signal: AbortSignal): Promise<Outcome>
  close(): Promise<void>
}

export interface DriverSite {
  cwd: string
  environment: Environment
  /** A turn fails if it makes an edit without asking. */
  mustNotEdit?: boolean
  onEvent(event: CliEvent): void
  /** It may reject once `signal` has aborted. */
  decide(request: AgentRequest, signal: AbortSignal): Promise<Decision>
}

export interface CostEstimate {
  /** The model whose prices are used when the real one is unknown or not in the price list. */
  usualModel: string
  findTranscript(environment: Environment, conversation: string): string | undefined
  /** What one line of the transcript tells of a response of the model. */
  readResponse(line: string): { id: string; model: string; at: string; usage: Usage } | undefined
}

interface Request {
  prompt: string
  model: string | null
  environment: Environment
  /** For files that the CLI is to be given, outside the worktree. */
  folder: string
}

export interface TurnRequest extends Request {
  cwd: string
  taskFile: string
  access: Access
  /** Set if it may run any command, provided that it stays in the sandbox. */
  confinement?: Confinement
  conversation: string | null
}

export interface VerdictRequest extends Request {
  instructions: string
  schema: object
  readable: string[]
}

/** Tokens or dollars. An invalid figure counts as 0, so that a sum never becomes NaN. */
export const count = z.number().min(0).max(Number.MAX_SAFE_INTEGER).catch(0)

export type CliEvent =
  | { type: 'conversation'; id: string }
  | { type: 'message' | 'thought'; text: string }
  | { type: 'tool'; what: string }
  /** What a tool printed, or a warning. */
  | { type: 'detail' | 'error'; text: string; hasFailed?: boolean }
  | { type: 'diff'; path: string; lines: string[] }
  | { type: 'plan'; entries: { text: string; status: 'pending' | 'in_progress' | 'completed' }[] }
  | { type: 'refused'; what: string }
  | UsageReport

/** A failed request to the model, by its HTTP status where that is known. */
export function apiFailure(message: Message, status?: number, retryAfterSeconds?: number): Failure {
  if (isOutOfCredit(inEnglish(message))) return { cause: 'out_of_credit', message, resetsAt: null }
  const resetsAt = retryAfterSeconds
    ? plausibleResetTime(Date.now() + retryAfterSeconds * 1000)
    : resetTimeIn(inEnglish(message))
  if (status === 429) return { cause: 'rate_limit', message, resetsAt }
  return { cause: status === 401 ? 'logged_out' : 'other', message, resetsAt: null }
}

export function describeFailure(cli: HeadlessCli, failure: Failure): Message {
  const cause = describeCause(cli, failure)
  return failure.remedy ? joined([cause, failure.remedy], 'sentences') : cause
}

function describeCause(cli: HeadlessCli, { cause, message }: Failure): Message {
  if (cause === 'logged_out')
    return msg('agent.loggedOutBecause', { agent: cli.name, message, howToLogIn: cli.howToLogIn })
  return cause === 'rate_limit' ? msg('agent.rateLimited', { agent: cli.name, message }) : message
}

/** For a CLI that reports no cost, and whose input count includes the cached tokens. */
export function tokenUsage(input: number, cachedTokens: number, outputTokens: number): Usage {
  return { inputTokens: Math.max(0, input - cachedTokens), cachedTokens, outputTokens, costUsd: 0 }
}
