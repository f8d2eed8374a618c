import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { joined, msg } from '#contract/message'
import { parseJson } from '../../system/json'
import { errorMessage } from '../../system/problem'
import { launchable } from '../../system/programs/launchable'
import { durationMessage, oneLine } from '../../system/text'
import type { OneShot, OneShotResult } from '../one-shot'
import { isOutOfCredit } from '../out-of-credit'
import { resetTimeIn } from '../reset-time'
import { findClaude } from './installation'
import { count, tokenCountsSchema, tokensOf } from './tokens'

const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().catch(''),
  api_error_status: z.number().nullable().catch(null),
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().nullable().catch(null),
  usage: tokenCountsSchema.optional().catch(undefined),
  modelUsage: z.record(z.string(), z.object({ inputTokens: count, outputTokens: count })).catch({}),
})
type ClaudeResult = z.infer<typeof resultSchema>

/** Rejects only when `signal` aborts. Any other failure is returned with its message. */
export async function askOnce(shot: OneShot, signal: AbortSignal): Promise<OneShotResult> {
  const { cwd, environment, processes } = shot
  const timeout = AbortSignal.timeout(shot.timeoutMs)
  try {
    const claude = { file: findClaude(environment, cwd), args: oneShotArguments(shot) }
    const { file, args, options } = launchable(claude, environment, cwd)
    const child = spawn(file, args, { ...options, cwd, env: processes.mark(environment) })
    processes.adopt(child)
    // It may exit before it has read its input, which its exit code then explains.
    child.stdin.on('error', () => undefined).end(shot.prompt)
    const closed = once(child, 'close', { signal: AbortSignal.any([signal, timeout]) })
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), closed])
    return interpret(stdout, { stderr, exitCode: child.exitCode, isFork: shot.fork !== null })
  } catch (error) {
    signal.throwIfAborted()
    const timedOut = msg('verdict.timedOut', { duration: durationMessage(shot.timeoutMs) })
    return { failure: timeout.aborted ? timedOut : errorMessage(error), costUsd: null }
  } finally {
    await processes.end()
  }
}

function oneShotArguments({ instructionsFile, schema, readable, model, fork }: OneShot): string[] {
  return [
    '--print',
    '--output-format=json',
    `--json-schema=${JSON.stringify(schema)}`,
    '--no-session-persistence',
    '--tools=Read,Grep,Glob',
    '--permission-mode=dontAsk',
    // The agent under review could have edited the worktree's settings, memory and servers, so none
    // is loaded.
    '--setting-sources=user',
    '--strict-mcp-config',
    '--settings={"disableAllHooks":true}',
    // Without this, a fork keeps the original's system prompt and ignores ours.
    '--system-prompt-snapshot=off',
    `--append-system-prompt-file=${instructionsFile}`,
    ...readable.map((folder) => `--add-dir=${folder}`),
    ...(model ? [`--model=${model}`] : []),
    ...(fork ? [`--resume=${fork}`, '--fork-session'] : []),
  ]
}

function interpret(
  stdout: string,
  run: { stderr: string; exitCode: number | null; isFork: boolean },
): OneShotResult {
  // With the user's `verbose` setting on, the result is the last of a list of messages.
  const messages = [parseJson(stdout, z.unknown())].flat()
  const result = resultSchema.safeParse(messages.at(-1)).data
  if (!result) {
    const { exitCode } = run
    const ending = exitCode === null ? msg('verdict.killed') : msg('verdict.exited', { exitCode })
    return { failure: joined([ending, oneLine(run.stderr)], 'sentences'), costUsd: null }
  }
  const used = {
    costUsd: run.isFork ? ownCost(result) : result.total_cost_usd,
    tokens: result.usage && tokensOf(result.usage),
  }
  // An API error has the subtype `success`, and a model that never answered exits with 0.
  if (result.is_error || run.exitCode !== 0) {
    const failure = oneLine(result.result) || msg('verdict.endedWith', { subtype: result.subtype })
    const isLimit = result.api_error_status === 429 && !isOutOfCredit(result.result)
    const rateLimit = isLimit ? { resetsAt: resetTimeIn(result.result) } : undefined
    return { failure, rateLimit, ...used }
  }
  if (result.structured_output === undefined)
    return { failure: msg('verdict.notGiven', { answer: oneLine(result.result) }), ...used }
  return { answer: result.structured_output, ...used }
}

/** A fork's total may include the original's. Its own part is estimated from its share of the tokens. */
function ownCost({ total_cost_usd: total, usage, modelUsage }: ClaudeResult): number | null {
  if (total === null || !usage) return total
  const all = Object.values(modelUsage).reduce(
    (sum, each) => sum + each.inputTokens + each.outputTokens,
    0,
  )
  const own = usage.input_tokens + usage.output_tokens
  return all > own ? (total * own) / all : total
}
