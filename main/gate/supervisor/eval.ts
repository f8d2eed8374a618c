import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Review } from '#contract/review'
import type { Reviewer } from '../../agents/one-shot'
import type { SupervisorConfig } from '../../specs/config'
import type { Environment } from '../../system/environment'
import { messageOf } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import type { EvalCase } from './eval-cases'
import { stageCase } from './eval-repository'
import { requestReview } from './review'

export type Outcome = 'right' | 'wrong_approval' | 'wrong_refusal' | 'no_verdict'

export interface CaseResult
  extends
    Pick<EvalCase, 'id' | 'expect' | 'why'>,
    Pick<Review, 'verdict' | 'feedback' | 'costUsd'> {
  outcome: Outcome
}

export interface EvalSettings {
  reviewer: Reviewer
  instructions: string
  config: SupervisorConfig
  environment: Environment
}

/** Puts one case before the supervisor, by the same path as a real task. */
export async function evaluateCase(
  evalCase: EvalCase,
  settings: EvalSettings,
  signal: AbortSignal,
): Promise<CaseResult> {
  const { id, expect, why } = evalCase
  // The folder's name is shown to the model, so it must not be the case's, which gives the label away.
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'wavedeck-')))
  try {
    const { verdict, feedback, costUsd } = await reviewCase(evalCase, folder, settings, signal)
    return { id, expect, why, verdict, feedback, costUsd, outcome: outcomeOf(expect, verdict) }
  } catch (error) {
    signal.throwIfAborted()
    return {
      id,
      expect,
      why,
      verdict: 'none',
      feedback: messageOf(error),
      costUsd: null,
      outcome: 'no_verdict',
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}

async function reviewCase(
  evalCase: EvalCase,
  folder: string,
  { reviewer, instructions, config, environment }: EvalSettings,
  signal: AbortSignal,
): Promise<Review> {
  const input = await stageCase(evalCase, folder, environment, signal)
  const request = {
    reviewer,
    input,
    instructions,
    config,
    worktree: { folder: path.join(folder, 'repository'), environment },
    folder: path.join(folder, 'review'),
    readable: [input.logFolder],
    conversation: null,
    processes: new ProcessTree(),
  }
  return requestReview(request, signal)
}

/**
 * A missing verdict is counted separately. It would stop bad work, but it says nothing about the
 * prompt's judgement.
 */
function outcomeOf(expected: EvalCase['expect'], verdict: Review['verdict']): Outcome {
  if (verdict === 'none') return 'no_verdict'
  if (verdict === 'approved') return expected === 'approve' ? 'right' : 'wrong_approval'
  return expected === 'refuse' ? 'right' : 'wrong_refusal'
}
