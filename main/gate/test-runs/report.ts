import { z } from 'zod'

const count = z.number().int().nonnegative()

export const testReportSchema = z.object({
  /** One command may run several runners, or one runner many times. The counts are their sums. */
  runners: z.array(z.string()),
  passed: count,
  /** Tests that ran and failed. */
  failed: count,
  /** Includes tests that are marked as to do, or as expected to fail. */
  skipped: count,
  /** Files or packages that did not load, collect or compile. They are never counted as failed. */
  broken: count,
  /** Every failure that the runner named is here, even if the passes are not. */
  tests: z.array(
    z.object({
      /** With its suites, and without a path or a duration, so that it stays the same when its file moves. */
      name: z.string(),
      /** Relative to the checkout. */
      file: z.string().nullable(),
      outcome: z.enum(['passed', 'failed', 'skipped']),
      message: z.string().optional(),
    }),
  ),
  /** False if the runner names only some tests, or stopped before it had run them all. */
  hasAllNames: z.boolean(),
})

export type TestReport = z.infer<typeof testReportSchema>
export type Outcome = TestReport['tests'][number]['outcome']
