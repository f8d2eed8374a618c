import { z } from 'zod'
import { linkedIssueSchema } from './issues'
import { messageSchema } from './message'
import { usageSchema } from './usage'

/**
 * An agent outside a plan is a change of one task, so every request about a task works on it.
 * The change's name is this sign and the agent's id, and the task's id is the agent's.
 */
export const SPAWNED_PREFIX = '@'

export const spawnedAgentSchema = z.object({
  id: z.string(),
  /** Its id, unless an agent in the trash has that. */
  name: z.string(),
  prompt: z.string(),
  /** The branch that it started from, or a commit where there was none. */
  base: z.string(),
  createdAt: z.string(),
  /** The agent works in a worktree that the user made, which Wavedeck never removes. */
  isGuest: z.boolean(),
  /** Those that it was started from. */
  issues: z.array(linkedIssueSchema).optional(),
})
export type SpawnedAgent = z.infer<typeof spawnedAgentSchema>

export const imageSchema = z.object({
  type: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']),
  base64: z.string().max(7_000_000),
})
export type Image = z.infer<typeof imageSchema>

/** Another unmerged task that has touched the same files. */
export const overlapSchema = z.object({
  change: z.string(),
  task: z.string(),
  files: z.array(z.string()),
  /** Those that Git could not merge, as both stand now. */
  conflicts: z.array(z.string()),
})
export type Overlap = z.infer<typeof overlapSchema>

/** A task's files at one moment, untracked ones included. */
export const snapshotSchema = z.object({
  /** Counts from 1 within its task. */
  id: z.number().int(),
  at: z.string(),
  cause: z.enum(['start', 'turn', 'rewind', 'removal']),
  /** What the agent said as its turn ended. */
  note: messageSchema,
  commit: z.string(),
})
export type Snapshot = z.infer<typeof snapshotSchema>

/** A worktree that was removed, and can be brought back. */
export const trashEntrySchema = z.object({
  change: z.string(),
  task: z.string(),
  name: z.string(),
  branch: z.string(),
  removedAt: z.string(),
  /** Null for work that is in no other branch, which is kept until you delete it. */
  expiresAt: z.string().nullable(),
})
export type TrashEntry = z.infer<typeof trashEntrySchema>

/** Disk use, in bytes. */
export const storageSchema = z.object({
  worktrees: z.array(z.object({ change: z.string(), task: z.string(), bytes: z.number() })),
  /** The space in the repository that only snapshots use. */
  snapshotBytes: z.number(),
  /** The clean checkouts, and the installs that are cloned into worktrees. */
  cacheBytes: z.number(),
  logBytes: z.number(),
  snapshotDays: z.number(),
  logDays: z.number(),
})
export type Storage = z.infer<typeof storageSchema>

export const fleetSchema = z.object({
  /** Everything is paused, and nothing starts. */
  isPaused: z.boolean(),
  /** When a rate limit ends. Until then no agent starts. */
  limitedUntil: z.string().nullable(),
  /** Some agent of this project would run without asking for any permission. */
  skipsPermissions: z.boolean(),
  /** `worktree.run` is configured. */
  hasDevServer: z.boolean(),
  /** What the user has allowed for every agent of the project. */
  allowed: z.array(z.string()),
  /** All that the project's jobs have used, those that were archived, trashed or deleted included. */
  usage: usageSchema,
  /** What one agent's finished work has usually cost here. */
  typicalCostUsd: z.number().nullable(),
  /** `gate.sealed_tests` is on. */
  sealsTests: z.boolean(),
})
export type Fleet = z.infer<typeof fleetSchema>

/** One thing that `doctor` looked at. */
export const diagnosisSchema = z.object({
  name: z.string(),
  /** `warning` is for what only some features need. */
  status: z.enum(['ok', 'warning', 'error']),
  /** Set for what no run can do without. */
  isRequired: z.boolean().optional(),
  version: z.string().nullable(),
  message: messageSchema,
  remedy: messageSchema.nullable(),
})
export type Diagnosis = z.infer<typeof diagnosisSchema>
