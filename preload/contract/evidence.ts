import { z } from 'zod'
import { messageSchema } from './message'

/** One run of a command by the engine, on one commit. */
export const checkRunSchema = z.object({
  /** Names its log, for `check.log`. */
  id: z.string(),
  /** A key of `gate.checks`, or null for an item's `verify:` command. */
  name: z.string().nullable(),
  command: z.string(),
  commit: z.string(),
  /** The task's own commit, the result of merging it, or the change branch before any task starts from it. */
  tree: z.enum(['task', 'merged', 'base']),
  outcome: z.enum(['passed', 'failed', 'timeout']),
  exitCode: z.number().int().nullable(),
  durationMs: z.number(),
})
export type CheckRun = z.infer<typeof checkRunSchema>

export const evidenceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ran'), run: checkRunSchema }),
  /** The supervisor approved the commit. It read the work, and ran nothing. */
  z.object({ kind: z.literal('reviewed'), commit: z.string() }),
  z.object({ kind: z.literal('self-reported') }),
])
export type Evidence = z.infer<typeof evidenceSchema>

/** A gate and its merge. */
export const roundSchema = z.object({
  at: z.string(),
  commit: z.string(),
  score: z.number().nullable(),
  /** A check that was run again is here twice, and its last run counts. */
  checks: z.array(checkRunSchema),
  /** One line for each thing that fell short. Empty when the round passed. */
  failures: z.array(messageSchema),
})
export type Round = z.infer<typeof roundSchema>

export const overrideSchema = z.object({
  /** What was set aside: the whole gate, or only the supervisor's verdict. */
  of: z.enum(['gate', 'supervisor']),
  by: z.string(),
  at: z.string(),
  why: z.string(),
})
export type Override = z.infer<typeof overrideSchema>
