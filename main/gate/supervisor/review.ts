import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Review } from '#contract/review'
import type { Usage } from '#contract/usage'
import type { OneShot, OneShotResult, RateLimit, Reviewer } from '../../agents/one-shot'
import type { Checkout } from '../../git/core'
import type { SupervisorConfig } from '../../specs/config'
import type { ProcessTree } from '../../system/processes/process-tree'
import { plainText, startOf } from '../../system/text'
import { renderReviewInput, type ReviewInput } from './review-input'
import { VERDICT_JSON_SCHEMA, verdictSchema } from './verdict'

const MAX_FEEDBACK_LENGTH = 8000
const UNEXPLAINED_REFUSAL = msg('supervisor.unexplainedRefusal')

export interface ReviewRequest {
  reviewer: Reviewer
  input: ReviewInput
  instructions: string
  config: SupervisorConfig
  worktree: Checkout
  /** For the prompt and the diff, outside the worktree. */
  folder: string
  /** Other folders that the input points to. */
  readable: string[]
  /** The agent's conversation, which `context: fork` starts from. */
  conversation: string | null
  processes: ProcessTree
  onUsage?(usage: Partial<Usage>): void
  /** With this, a rate limit is waited out and the question put again. Without it, it is no verdict. */
  waitOut?(limit: RateLimit): Promise<void>
}

/** Asks a second, read-only agent for a verdict. It rejects only when `signal` aborts. */
export async function requestReview(request: ReviewRequest, signal: AbortSignal): Promise<Review> {
  const { input, config, worktree, folder } = request
  const instructionsFile = path.join(folder, 'instructions.md')
  const diffFile = path.join(folder, 'task.diff')
  const prompt = renderReviewInput(input, diffFile)
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(instructionsFile, request.instructions)
  if (input.subject === 'work') fs.writeFileSync(diffFile, input.diff)

  const start = performance.now()
  const shot = {
    prompt,
    instructionsFile,
    schema: VERDICT_JSON_SCHEMA,
    cwd: worktree.folder,
    readable: [folder, ...request.readable.filter((each) => fs.existsSync(each))],
    environment: worktree.environment,
    model: config.model,
    fork: config.context === 'fork' ? request.conversation : null,
    timeoutMs: config.timeoutMs,
    processes: request.processes,
  }
  const result = await askThroughRateLimits(shot, request, signal)
  return {
    at: new Date().toISOString(),
    subject: input.subject,
    by: 'model',
    reviewer: request.reviewer.name,
    ...verdictOf(result, input.subject),
    question: input.subject === 'question' ? input.question : null,
    commit: input.subject === 'work' ? input.commit : null,
    round: input.subject === 'work' ? input.round : null,
    costUsd: result.costUsd,
    durationMs: Math.round(performance.now() - start),
  }
}

export async function askThroughRateLimits(
  shot: OneShot,
  request: Omit<ReviewRequest, 'input'>,
  signal: AbortSignal,
): Promise<OneShotResult> {
  for (;;) {
    const result = await request.reviewer.ask(shot, signal)
    request.onUsage?.({ ...result.tokens, costUsd: result.costUsd ?? 0 })
    if (!('failure' in result) || !result.rateLimit || !request.waitOut) return result
    await request.waitOut(result.rateLimit)
  }
}

/** Only an explicit yes approves. */
function verdictOf(
  result: OneShotResult,
  subject: Review['subject'],
): Pick<Review, 'verdict' | 'feedback' | 'planUpdates'> {
  if ('failure' in result) return { verdict: 'none', feedback: result.failure, planUpdates: [] }
  const verdict = verdictSchema.safeParse(result.answer).data
  if (!verdict) return { verdict: 'none', feedback: msg('supervisor.notAVerdict'), planUpdates: [] }
  const clean = (text: string) => startOf(plainText(text).trim(), MAX_FEEDBACK_LENGTH)
  const planUpdates = (verdict.plan_updates ?? []).map(clean).filter(Boolean)
  if (verdict.allow_stop)
    return { verdict: 'approved', feedback: clean(verdict.feedback), planUpdates }
  // An empty answer settles no question, so the user is asked.
  if (subject === 'question' && !clean(verdict.feedback))
    return { verdict: 'none', feedback: msg('supervisor.noAnswer'), planUpdates: [] }
  return {
    verdict: 'refused',
    feedback: clean(verdict.feedback) || UNEXPLAINED_REFUSAL,
    planUpdates,
  }
}
