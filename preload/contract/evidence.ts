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
  /** Null where its output is not that of a known test runner. */
  tests: z
    .object({ passed: z.number(), failed: z.number(), skipped: z.number() })
    .nullable()
    .default(null),
  /** Why it counts as passed although it failed: it passed when repeated, or when alone, or the user knows of these failures. */
  excuse: z
    .object({ why: z.enum(['flaky', 'crowded', 'known']), tests: z.array(z.string()) })
    .nullable()
    .default(null),
})
export type CheckRun = z.infer<typeof checkRunSchema>

export const evidenceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ran'), run: checkRunSchema }),
  /** The supervisor approved the commit. It read the work, and ran nothing. */
  z.object({ kind: z.literal('reviewed'), commit: z.string() }),
  z.object({ kind: z.literal('self-reported') }),
  /** The box is not ticked. */
  z.object({ kind: z.literal('none') }),
])
export type Evidence = z.infer<typeof evidenceSchema>

export const proofNameSchema = z.enum([
  'sound',
  'work',
  'checks',
  'both_sides',
  'old_tests',
  'new_tests',
  'sealed_tests',
])
export type ProofName = z.infer<typeof proofNameSchema>

/** A decision that one doubt is no fault. */
export const approvalSchema = z.object({
  doubt: z.string(),
  by: z.string(),
  at: z.string(),
  why: z.string(),
})
export type Approval = z.infer<typeof approvalSchema>

/** Something that may be a fault or may be meant, which only a person or the supervisor can tell. */
export const doubtSchema = z.object({
  /** The same for as long as what is in doubt stays the same. */
  id: z.string(),
  proof: proofNameSchema,
  summary: messageSchema,
  file: z.string().nullable(),
  /** A test's old and new expectation, a line and its broken form, or an old check or dropped lines and their replacement. */
  before: z.string(),
  after: z.string(),
  /** What the test runner said. */
  output: z.string(),
  approval: approvalSchema.nullable(),
})
export type Doubt = z.infer<typeof doubtSchema>

/** A named test of a commit against its base. */
export const proofSchema = z.object({
  name: proofNameSchema,
  /** `unproved` applies, but could not be carried out. `approved` was in doubt. Neither stops a merge. */
  outcome: z.enum(['passed', 'failed', 'in_doubt', 'approved', 'unproved', 'not_applicable']),
  text: messageSchema,
  doubts: z.array(doubtSchema),
  /** Its own runs, on the base's tests or on broken code. */
  runs: z.array(checkRunSchema),
})
export type Proof = z.infer<typeof proofSchema>

export const hasGap = (proofs: Proof[]) =>
  proofs.some(({ outcome }) => outcome === 'unproved' || outcome === 'approved')

/** What is known of a task's work, in one word and then proof by proof. */
export const verdictSchema = z.object({
  /** `unchecked` work passed with no check to run, or was only marked completed. `accepted` work skipped the gate. */
  outcome: z.enum(['proved', 'unchecked', 'accepted', 'in_doubt', 'failed']),
  text: messageSchema,
  /** Why the proofs are no longer about the task as it stands. */
  outdatedBy: z.enum(['commit', 'plan']).nullable(),
  proofs: z.array(proofSchema),
})
export type Verdict = z.infer<typeof verdictSchema>

/** A gate and its merge. */
export const roundSchema = z.object({
  at: z.string(),
  commit: z.string(),
  score: z.number().nullable(),
  /** A check that was run again is here twice, and its last run counts. */
  checks: z.array(checkRunSchema),
  /** One line for each thing that fell short. Empty when the round passed. */
  failures: z.array(messageSchema),
  /** Those that were reached, in order. */
  proofs: z.array(proofSchema).default([]),
  /** A digest of the task's items and of the checks, as they were then. */
  definition: z.string().nullable().default(null),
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
