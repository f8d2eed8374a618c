import { z } from 'zod'
import { messageSchema } from './message'

/** One answer of the supervisor, or one attempt to get it. */
export const reviewSchema = z.object({
  at: z.string(),
  /** Finished work, a question that the agent wanted to put to the user, or its objection to a sealed test. */
  subject: z.enum(['work', 'question', 'dispute']),
  /** `planning` is the rule of `require_complete`, which refuses without a model call. */
  by: z.enum(['model', 'planning']),
  /** The agent that gave it. Where a model's verdict has none, that was Claude Code. */
  reviewer: z.string().optional(),
  /**
   * For a question, `approved` means that it was passed on to the user, and `refused` that the
   * supervisor answered it. For a dispute, `refused` means that the test stands. `none` never counts as approval.
   */
  verdict: z.enum(['approved', 'refused', 'none']),
  /** With no verdict, this says what went wrong. */
  feedback: messageSchema,
  question: z.string().nullable(),
  /** What it would change in the agent's planning files. */
  planUpdates: z.array(z.string()),
  /** The commit that it judged. Null for a question. */
  commit: z.string().nullable(),
  /** The task's round that it belongs to, counted from 1. Null for a question. */
  round: z.number().int().nullable(),
  /** As Claude Code estimates it. */
  costUsd: z.number().nullable(),
  durationMs: z.number(),
})
export type Review = z.infer<typeof reviewSchema>
