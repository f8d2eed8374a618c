import { z } from 'zod'
import { messageSchema } from './message'
import { usageSchema } from './usage'

/** A moment at which the user looked, with what the project had used by then. */
export const lookSchema = z.object({ at: z.iso.datetime(), usage: usageSchema })
export type Look = z.infer<typeof lookSchema>

/** A task, or with none a whole change or its draft. */
export const summaryEntrySchema = z.object({
  change: z.string(),
  task: z.string().nullable(),
  name: z.string(),
  at: z.string().nullable(),
  /** It has happened since the last look. */
  isNew: z.boolean(),
  /** How it was proved, why it failed, or what it waits for. */
  text: messageSchema,
  /** All that it has cost, before the last look too. */
  costUsd: z.number(),
  next: z.enum(['answer', 'decide', 'review_draft', 'review', 'run', 'resume', 'wait', 'nothing']),
})
export type SummaryEntry = z.infer<typeof summaryEntrySchema>

const entries = z.array(summaryEntrySchema)

/** Only `merged` and `usage` are limited to the time since the last look. The rest stays until it is dealt with. */
export const summarySchema = z.object({
  /** Null before the first look. */
  since: lookSchema.nullable(),
  until: lookSchema,
  waiting: entries,
  failed: entries,
  review: entries,
  /** Under way, stopped, or cut short by a crash or a reboot. */
  unfinished: entries,
  merged: entries,
  usage: usageSchema,
})
export type Summary = z.infer<typeof summarySchema>

/** In the order in which they are shown. */
export const SUMMARY_SECTIONS = ['waiting', 'failed', 'review', 'unfinished', 'merged'] as const
export type SummarySection = (typeof SUMMARY_SECTIONS)[number]
