import { z } from 'zod'
import { inEnglish } from '#contract/messages/render'
import type { Review } from '#contract/review'
import { rangeSince } from '../git/changed-files'
import { reviewerOf } from '../tasks/assignment'
import { secondOpinion, type LeadContext } from './lead-context'

export const reviewInputSchema = z.object({
  mode: z
    .enum(['step', 'task'])
    .default('task')
    .describe('`step` is the last request, and `task` all the work'),
  target: z.string().max(20_000).default('').describe('What the work must achieve'),
  assessment: z
    .object({
      verdict: z.enum(['PASS', 'FIX', 'UNCERTAIN']),
      reason: z.string().max(20_000).default(''),
    })
    .default({ verdict: 'UNCERTAIN', reason: '' })
    .describe('Your own verdict, which the reviewer does not see'),
})
type ReviewInput = z.infer<typeof reviewInputSchema>

/** The lead and the reviewer judge apart. `stepBase` is how the files stood before the last request. */
export async function reviewForLead(
  context: LeadContext,
  { mode, target, assessment }: ReviewInput,
  stepBase: string | undefined,
  signal: AbortSignal,
): Promise<object> {
  const { job, settings, checkout } = context
  settings.currentRoles()
  await context.checkpoint(signal)
  const reviewer = reviewerOf(settings.config)
  const head = await context.worktree.capture()
  const isStep = mode === 'step' && stepBase !== undefined
  const range = isStep ? { base: stepBase, head } : await rangeSince(checkout, job.place.base, head)
  const goal =
    isStep && target ? target : [job.task.description, target].filter(Boolean).join('\n\n')
  const review = await secondOpinion(context, reviewer, { goal, range, claim: '' }, signal)
  const verdict = verdictOf(assessment.verdict, review.verdict)
  const reasons = [assessment.verdict === 'FIX' && assessment.reason, review.feedback]
  return {
    mode,
    target,
    verdict,
    reviewer: reviewer.name,
    claudeAssessment: assessment,
    // cca's name for the reviewer's, whoever that is.
    codexAssessment: { verdict: verdictOf('PASS', review.verdict), reason: review.feedback },
    finalDecision: {
      verdict,
      reason: reasons.flatMap((each) => (each ? [inEnglish(each)] : [])).join('\n\n'),
    },
  }
}

/** Either side's FIX stands, and nothing passes without the reviewer's explicit yes. */
export function verdictOf(
  lead: ReviewInput['assessment']['verdict'],
  reviewer: Review['verdict'],
): 'PASS' | 'FIX' | 'BLOCKED' {
  if (lead === 'FIX' || reviewer === 'refused') return 'FIX'
  return reviewer === 'approved' ? 'PASS' : 'BLOCKED'
}
