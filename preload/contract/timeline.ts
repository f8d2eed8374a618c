import { z } from 'zod'

/**
 * What a task spends its time on. `queued` starts once the task is ready to run, and `waiting`
 * means waiting for a person.
 */
export const phaseSchema = z.enum(['queued', 'working', 'waiting', 'gate', 'merge'])
export type Phase = z.infer<typeof phaseSchema>

/** In milliseconds since the epoch. */
export const spanSchema = z.object({ phase: phaseSchema, start: z.number(), end: z.number() })
export type Span = z.infer<typeof spanSchema>

/** Milliseconds in each phase. */
const totalsSchema = z.record(phaseSchema, z.number())
export type Totals = z.infer<typeof totalsSchema>

const timelineTaskSchema = z.object({
  id: z.string(),
  name: z.string(),
  wave: z.number().int(),
  /** `offsetMs` is its place on an axis that leaves the breaks out. */
  spans: z.array(spanSchema.extend({ offsetMs: z.number() })),
  /** Its last span is still growing. */
  isLive: z.boolean(),
  totals: totalsSchema,
  costUsd: z.number(),
})
export type TimelineTask = z.infer<typeof timelineTaskSchema>

export const timelineSchema = z.object({
  /** Null if nothing has run. */
  start: z.number().nullable(),
  /** From the first span to the last, without the breaks. */
  elapsedMs: z.number(),
  /** Stretches in which nothing was queued or under way, such as the night between two runs. */
  breaks: z.array(z.object({ offsetMs: z.number(), durationMs: z.number() })),
  /** The task that ended last, preceded by the one that it really waited for, and so on. */
  criticalPath: z.array(z.string()),
  totals: totalsSchema,
  costUsd: z.number(),
  /** In the order of the plan. */
  tasks: z.array(timelineTaskSchema),
})
export type Timeline = z.infer<typeof timelineSchema>
