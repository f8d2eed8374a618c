import { z } from 'zod'
import { messageSchema } from './message'

export const phaseSchema = z.object({
  name: z.string(),
  /** `unknown` where the file does not tell. It never counts as complete. */
  state: z.enum(['complete', 'in_progress', 'pending', 'unknown']),
})
export type Phase = z.infer<typeof phaseSchema>

/** What a `task_plan.md` says. */
export const planningSchema = z.object({
  goal: z.string().nullable(),
  phases: z.array(phaseSchema),
  /** The phase in progress, or else the first that is not complete. */
  currentPhase: z.string().nullable(),
  unresolvedErrors: z.array(z.string()),
  /** Where the state could not be told, a sentence each. */
  notes: z.array(messageSchema),
})
export type Planning = z.infer<typeof planningSchema>
