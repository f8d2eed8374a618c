import path from 'node:path'
import { z } from 'zod'
import { objectIdSchema } from '#contract/delivery'
import { readJsonFile, writeJsonFile } from '../system/json'
import type { JobGroup } from './job'

const baseSchema = z.object({
  commit: objectIdSchema,
  /** The newest commits of the work that it had already, as after a landing. */
  covers: z.array(objectIdSchema),
})

const deliverySchema = z.object({
  /** The work up to this commit of its own branch. */
  head: objectIdSchema,
  /** It was written as the commits from `onto` to `commit`. Only Git can tell which branches have them. */
  onto: objectIdSchema,
  commit: objectIdSchema,
})
export type Delivered = z.infer<typeof deliverySchema>

const lineageSchema = z.object({
  version: z.literal(1),
  /** What the branch started from, and each base that was merged into it since. */
  bases: z.array(baseSchema).default([]),
  /** Each landing and each push, oldest first. */
  deliveries: z.array(deliverySchema).default([]),
  /** What stood in for its pull request's branch in each update from that, oldest first. */
  pulls: z.array(objectIdSchema).default([]),
  /** Reviewers' commits were merged in with no task. */
  hasReviewerCommits: z.boolean().default(false),
  /** Those that the user named for its pull request. */
  remotes: z.object({ remote: z.string(), pushRemote: z.string() }).partial().default({}),
})

/** What Git cannot tell of a group's branch: which of its commits are other people's, and which were delivered under other ids. */
export type Lineage = z.infer<typeof lineageSchema>

function fileOf({ states }: JobGroup): string {
  return path.join(states.folder, '.delivery', 'lineage.json')
}

export function readLineage(group: JobGroup): Lineage {
  return readJsonFile(fileOf(group), lineageSchema) ?? lineageSchema.parse({ version: 1 })
}

export function writeLineage(group: JobGroup, lineage: Lineage): void {
  writeJsonFile(fileOf(group), lineage)
}

export function recordBase(group: JobGroup, commit: string, covers: string[] = []): void {
  const lineage = readLineage(group)
  if (lineage.bases.some((base) => base.commit === commit)) return
  writeLineage(group, { ...lineage, bases: [...lineage.bases, { commit, covers }] })
}

export function recordDelivery(group: JobGroup, delivery: Delivered): void {
  const lineage = readLineage(group)
  if (
    lineage.deliveries.some(
      ({ head, commit }) => commit === delivery.commit && head === delivery.head,
    )
  )
    return
  writeLineage(group, { ...lineage, deliveries: [...lineage.deliveries, delivery] })
}

/** The bases that hold none of the work, so that their whole history is other people's. */
export function foreignBases({ bases }: Lineage): string[] {
  return bases.flatMap(({ commit, covers }) => (covers.length === 0 ? commit : []))
}

export function recordPull(group: JobGroup, commit: string): void {
  const lineage = readLineage(group)
  if (!lineage.pulls.includes(commit))
    writeLineage(group, { ...lineage, pulls: [...lineage.pulls, commit] })
}
