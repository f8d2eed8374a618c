import path from 'node:path'
import { z } from 'zod'
import { commentSchema, pullRequestSchema } from '#contract/delivery'
import { readJsonFile, writeJsonFile } from '../system/json'
import { Emitter } from '../system/lifecycle'
import type { JobGroup } from '../tasks/job'

/** How far the user has read one task's diff, or with no task the whole change's. */
const readingSchema = z.object({
  task: z.string().nullable(),
  /** Each file at the version that was viewed. */
  viewed: z.array(z.object({ path: z.string(), blob: z.string().nullable() })),
  reviewed: z
    .object({
      at: z.string(),
      head: z.string(),
      paths: z.array(z.string()),
      /** What the work was compared with. Release 0.1.0 did not record it. */
      base: z.string().optional(),
      /** Some comments were sent, and the rest were refused. */
      isPartial: z.boolean().optional(),
    })
    .nullable(),
})
export type Reading = z.infer<typeof readingSchema>

const landingSchema = z.object({
  /** The work, from where it left the base up to its tip. */
  fork: z.string(),
  head: z.string(),
  /** The user's branch was to move from `onto` to `commit`. Only Git can tell whether it did. */
  onto: z.string(),
  commit: z.string(),
  how: z.enum(['fast_forward', 'merge', 'squash', 'per_task']),
})
export type LandingPlan = z.infer<typeof landingSchema>

const recordSchema = z.object({
  version: z.literal(1),
  readings: z.array(readingSchema).default([]),
  comments: z.array(commentSchema).default([]),
  lastCommentId: z.number().int().default(0),
  landing: landingSchema.nullable().default(null),
  pullRequest: pullRequestSchema.nullable().default(null),
  /** The commit that the pull request was at when its feedback last went to an agent. */
  feedbackHead: z.string().nullable().default(null),
  /** A push has begun, and the description that goes with it has yet to be written. */
  isPushing: z.boolean().default(false),
  /** The issues that Wavedeck has told its open pull request to close, whether or not that still stands. */
  closing: z.array(z.string()).default([]),
})
type Contents = z.infer<typeof recordSchema>

/** What is kept of a change's review and delivery. It lies with its tasks' records, and goes where they go. */
export class DeliveryRecord {
  private readonly file: string
  private readonly changed = new Emitter<Partial<Contents>>()

  readonly onDidChange = this.changed.event

  constructor(group: JobGroup) {
    this.file = path.join(group.states.folder, '.delivery', 'delivery.json')
  }

  read(): Contents {
    return readJsonFile(this.file, recordSchema) ?? recordSchema.parse({ version: 1 })
  }

  update(edit: (current: Contents) => Partial<Contents>): void {
    const current = this.read()
    const patch = edit(current)
    writeJsonFile(this.file, { ...current, ...patch })
    this.changed.fire(patch)
  }

  reading(task: string | null): Reading {
    const known = this.read().readings.find((reading) => reading.task === task)
    return known ?? { task, viewed: [], reviewed: null }
  }

  updateReading(task: string | null, patch: Partial<Reading>): void {
    const reading = { ...this.reading(task), ...patch }
    this.update(({ readings }) => ({
      readings: [...readings.filter((other) => other.task !== task), reading],
    }))
  }
}
