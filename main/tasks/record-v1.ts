import { z } from 'zod'
import { overrideSchema, roundSchema } from '#contract/evidence'
import { flagSchema } from '#contract/flag'
import { planningSchema } from '#contract/planning'
import { reasonSchema } from '#contract/reason'
import { reviewSchema } from '#contract/review'
import { agentStateSchema, diffSizeSchema } from '#contract/task'
import { spanSchema } from '#contract/timeline'
import {
  INITIAL_STATE,
  keptSnapshotSchema,
  removalSchema,
  taskStateSchema,
  updateSchema,
  type TaskPhase,
  type TaskState,
} from './state'

const mergeSchema = z.object({
  commit: z.string(),
  head: z.string(),
  override: overrideSchema.nullable(),
})
const text = z.string().nullable().default(null)
const texts = z.array(z.string()).default([])

const recordSchema = z.object({
  version: z.literal(1),
  hasWorktree: z.boolean().default(false),
  hasSubmodules: z.boolean().default(false),
  attempts: z.number().int().default(0),
  conversation: text,
  workedBy: text,
  handedTo: text,
  rolesTold: text,
  processTag: text,
  copied: texts,
  conflicts: texts,
  feedback: texts,
  lastMessage: z.string().default(''),
  rounds: z.array(roundSchema).default([]),
  reviews: z.array(reviewSchema).default([]),
  supervisor: z.boolean().nullable().default(null),
  planning: planningSchema.nullable().default(null),
  flags: z.array(flagSchema).default([]),
  freshAt: text,
  reopenedAt: text,
  diff: diffSizeSchema.nullable().default(null),
  landing: mergeSchema.nullable().default(null),
  merged: mergeSchema.nullable().default(null),
  followUps: z.array(z.object({ id: z.string(), text: z.string() })).default([]),
  mergeFirst: updateSchema.nullable().default(null),
  usage: taskStateSchema.shape.usage.default(INITIAL_STATE.usage),
  allowanceUsd: taskStateSchema.shape.allowanceUsd.default(INITIAL_STATE.allowanceUsd),
  snapshots: z.array(keptSnapshotSchema).default([]),
  spans: z.array(spanSchema).default([]),
  removal: removalSchema.nullable().default(null),
  ended: z
    .object({ state: agentStateSchema, reason: reasonSchema, since: z.string() })
    .nullable()
    .default(null),
})

/** Reads the `record.json` of release 0.1.0 as today's state. */
export const recordV1Schema = recordSchema.transform((record): TaskState => {
  const { conversation, handedTo, rolesTold, lastMessage, hasSubmodules, removal, copied } = record
  const { conflicts, rounds, reviews, flags, diff, planning, feedback, processTag } = record
  const { freshAt, reopenedAt, supervisor, usage, allowanceUsd, snapshots, spans } = record
  const phase = phaseOfRecord(record)
  // A record with a conversation and no agent's name is Claude Code's.
  const workedBy = record.workedBy ?? (conversation ? 'claude' : null)
  const isJudged = phase.kind === 'merging' && record.followUps.length === 0
  return {
    ...INITIAL_STATE,
    ...{
      phase,
      feedback,
      processTag,
      freshAt,
      reopenedAt,
      supervisor,
      usage,
      allowanceUsd,
      snapshots,
      spans,
    },
    next: isJudged ? { step: 'gate', override: phase.merge.override } : { step: 'agent' },
    notes: record.followUps.map((note) => ({ ...note, isRework: false })),
    agent: {
      ...INITIAL_STATE.agent,
      starts: record.attempts,
      conversation,
      workedBy,
      handedTo,
      rolesTold,
      lastMessage,
    },
    worktree: {
      ...INITIAL_STATE.worktree,
      ...{ hasSubmodules, removal, copied, conflicts },
      exists: record.hasWorktree,
      update: record.mergeFirst,
    },
    evidence: { rounds, reviews, flags, diff, planning },
    lastMerge: record.merged,
  }
})

function phaseOfRecord(record: z.infer<typeof recordSchema>): TaskPhase {
  const { ended, merged, landing, processTag } = record
  const since = ended?.since ?? record.freshAt ?? ''
  if (ended?.state === 'failed')
    return {
      kind: 'failed',
      since,
      reason: ended.reason,
      isTimeout: ended.reason.code === 'timed_out',
    }
  if (ended?.state === 'pending') return { kind: 'stopped', since, reason: ended.reason }
  if (ended && merged && record.followUps.length === 0)
    return { kind: 'done', since, merge: merged, definition: null }
  if (ended || !processTag) return { kind: 'idle' }
  return landing
    ? { kind: 'merging', since, merge: landing, round: null }
    : { kind: 'active', since }
}
