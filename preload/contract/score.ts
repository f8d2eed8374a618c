import { z } from 'zod'
import { verdictSchema } from './evidence'
import { messageSchema } from './message'

export const dimensionSchema = z.enum([
  'functionality',
  'code_quality',
  'test_coverage',
  'documentation',
])
export type Dimension = z.infer<typeof dimensionSchema>

const dimensionScoreSchema = z.object({
  weight: z.number(),
  ticked: z.number().int(),
  /** Items that count: skipped ones do not. */
  counted: z.number().int(),
  percent: z.number().nullable(),
})
export type DimensionScore = z.infer<typeof dimensionScoreSchema>

export const scoreSchema = z.object({
  /** A percentage, or null where there is nothing to score. */
  total: z.number().nullable(),
  threshold: z.number(),
  passed: z.boolean(),
  dimensions: z.record(dimensionSchema, dimensionScoreSchema),
})
export type Score = z.infer<typeof scoreSchema>

/** What `wavedeck checklist --json` prints. */
export const changeScoreSchema = z.object({
  change: z.string(),
  passed: z.boolean(),
  threshold: z.number(),
  score: z.number().nullable(),
  /** The report, relative to the project. */
  report: z.string(),
  /** The checks that fail on the change branch as it stands. */
  failures: z.array(messageSchema),
  tasks: z.array(
    z.object({
      id: z.string(),
      score: z.number().nullable(),
      passed: z.boolean(),
      dimensions: z.record(dimensionSchema, z.number().nullable()),
      /** What failed beyond the score, such as a check. */
      failures: z.array(messageSchema),
      overridden: z.boolean(),
      /** Null for a task that has not been judged. */
      verdict: verdictSchema.shape.outcome.nullable(),
      /** A proof was waived, or could not be carried out. */
      hasGap: z.boolean(),
    }),
  ),
})
export type ChangeScore = z.infer<typeof changeScoreSchema>
