import { z } from 'zod'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Usage } from '#contract/usage'
import type { Environment } from '../../system/environment'
import type { InstalledCli } from '../installation'
import { isOutOfCredit } from '../out-of-credit'
import { plausibleResetTime, resetTimeIn } from '../reset-time'
import type { Access } from './access'
import type { Confinement } from './confinement'
import type { Failure } from './protocol'

/** A CLI that is run once for each turn, and reports its progress as lines of JSON. */
export interface HeadlessCli extends InstalledCli {
  /** Whether its usage counts the whole conversation, and not the turn. */
  reportsRunningTotal: boolean
  /** For a CLI that reports no cost. */
  cost?: CostEstimate
  /** Its settings in a worktree, which no command in the sandbox may change. */
  settingsPaths: string[]
  turn(request: TurnRequest): Invocation
  /** A run that can only read, and whose last message is JSON of the given shape. */
  verdict(request: VerdictRequest): Invocation
  /** A new one is made for each run. */
  reader(): EventReader
}

export interface CostEstimate {
  /** Its prices stand in for those of a model that is not named, or not in the price list. */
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

export interface Invocation {
  args: string[]
  /** Added to the user's environment. */
  variables: Environment
  /** The prompt goes to standard input, where it has no length limit and cannot be taken for a flag. */
  input: string
}

/** Unknown lines are ignored, so that a newer CLI may add events. */
export interface EventReader {
  output(line: string): CliEvent[]
  /** For a CLI that tells of some things only on standard error. */
  log?(line: string): CliEvent[]
  /** For a CLI that tells why it failed only by its exit code. */
  exit?(code: number, log: string): Failure | undefined
}

/** Tokens or dollars. An invalid figure counts as 0, so that a sum never becomes NaN. */
export const count = z.number().min(0).max(Number.MAX_SAFE_INTEGER).catch(0)

export type CliEvent =
  | { type: 'conversation'; id: string }
  | { type: 'message'; text: string }
  | { type: 'tool'; what: string }
  /** What a tool printed, or a warning. */
  | { type: 'detail'; text: string }
  | { type: 'refused'; what: string }
  | { type: 'usage'; usage: Usage }
  | { type: 'failed'; failure: Failure }
  | { type: 'completed' }

/** A failed request to the model, by its HTTP status where that is known. */
export function apiFailure(message: Message, status?: number, retryAfterSeconds?: number): Failure {
  if (isOutOfCredit(inEnglish(message))) return { cause: 'out_of_credit', message, resetsAt: null }
  const resetsAt = retryAfterSeconds
    ? plausibleResetTime(Date.now() + retryAfterSeconds * 1000)
    : resetTimeIn(inEnglish(message))
  if (status === 429) return { cause: 'rate_limit', message, resetsAt }
  return { cause: status === 401 ? 'logged_out' : 'other', message, resetsAt: null }
}

export function describeFailure(cli: InstalledCli, { cause, message }: Failure): Message {
  if (cause === 'logged_out')
    return msg('agent.loggedOutBecause', { agent: cli.name, message, howToLogIn: cli.howToLogIn })
  return cause === 'rate_limit' ? msg('agent.rateLimited', { agent: cli.name, message }) : message
}

/** For a CLI that reports no cost, and whose input count includes the cached tokens. */
export function tokenUsage(input: number, cachedTokens: number, outputTokens: number): Usage {
  return { inputTokens: Math.max(0, input - cachedTokens), cachedTokens, outputTokens, costUsd: 0 }
}

const SUBJECT_KEYS = ['command', 'filePath', 'file_path', 'pattern', 'dir_path', 'url', 'query']

/** A tool call in a few words: the tool, and what it works on. */
export function describeTool(tool: string, input: Record<string, unknown>): string {
  const subject = SUBJECT_KEYS.map((key) => input[key]).find((value) => typeof value === 'string')
  return subject ? `${tool} ${subject}` : tool
}
