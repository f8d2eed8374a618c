import type { ServerResponse } from 'node:http'
import type { PINNED } from '../install-cli'

export type Cli = keyof typeof PINNED

/** What a model does next, in words that fit every CLI. Paths are absolute. */
export type Move =
  | { write: string; content: string }
  | { edit: string; from: string; to: string }
  | { read: string }
  | { run: string }
  | { say: string }
  | { verdict: object }
  | { fail: number; retryAfterSeconds?: number }
  /** A tool by the CLI's own name for it. */
  | { tool: string; input: Record<string, unknown> }

export interface AnyRequest {
  cli: Cli
  model: string
  /** The conversation as JSON text, for a quick search. */
  history: string
  /** The whole request as JSON text, system prompt included. */
  body: string
  tools: string[]
}

export type AnyScript = (request: AnyRequest) => Move | Promise<Move>

export type Play = (request: Omit<AnyRequest, 'body'>) => Move | Promise<Move>

/** What the Responses and Gemini APIs report for each answer. The input includes the cached tokens. */
export const TOKENS = { input: 130, cached: 30, output: 10 }

export function sendFailure(
  response: ServerResponse,
  { fail, retryAfterSeconds }: Extract<Move, { fail: number }>,
  body: object,
): void {
  const retry = retryAfterSeconds === undefined ? {} : { 'retry-after': retryAfterSeconds }
  response.writeHead(fail, { 'content-type': 'application/json', ...retry })
  response.end(JSON.stringify(body))
}
