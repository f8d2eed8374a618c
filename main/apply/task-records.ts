import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { overrideSchema, roundSchema } from '#contract/evidence'
import { flagSchema } from '#contract/flag'
import { snapshotSchema } from '#contract/fleet'
import { msg } from '#contract/message'
import { planningSchema } from '#contract/planning'
import type { Problem } from '#contract/problem'
import { reasonSchema, type Reason } from '#contract/reason'
import { reviewSchema } from '#contract/review'
import { agentStateSchema, diffSizeSchema } from '#contract/task'
import { spanSchema } from '#contract/timeline'
import { usageSchema } from '#contract/usage'
import { NO_USAGE } from '../agents/usage'
import type { Config } from '../specs/config'
import { unlessMissing } from '../system/files'
import { DamagedFile, readJsonFile, setAsideDamaged, writeJsonFile } from '../system/json'
import { ProblemError } from '../system/problem'
import { reason } from '../system/reason'

const RECORD_FILE = 'record.json'

const landingSchema = z.object({
  /** The commit on the change branch, and the task's own that it merges. */
  commit: z.string(),
  head: z.string(),
  override: overrideSchema.nullable(),
})
export type Landing = z.infer<typeof landingSchema>

/** A spawned agent's work stays on its own branch, so it passes and is not merged. */
export function mergedReason({ override }: Landing, { isSpawned }: { isSpawned: boolean }): Reason {
  if (!override) return reason(isSpawned ? 'passed' : 'merged')
  if (isSpawned)
    return { code: 'passed', text: msg('reason.passedOnOverride', { by: override.by }) }
  return reason(override.of === 'gate' ? 'accepted' : 'overruled', { by: override.by })
}

const keptSnapshotSchema = snapshotSchema.extend({
  /** Where the branch was. `commit` adds what was not committed. */
  head: z.string(),
})
export type KeptSnapshot = z.infer<typeof keptSnapshotSchema>

/** What we know of a task beyond its plan: enough to go on after any crash, and to show what was proved. */
const taskRecordSchema = z.object({
  version: z.literal(1),
  hasWorktree: z.boolean().default(false),
  /** Its submodules, if it has any, were checked out. */
  hasSubmodules: z.boolean().default(false),
  /** How many times an agent was started. */
  attempts: z.number().int().default(0),
  conversation: z.string().nullable().default(null),
  /** The agent that last worked on it, whose conversation that is. */
  workedBy: z.string().nullable().default(null),
  /** The agent that the user handed it to. */
  handedTo: z.string().nullable().default(null),
  /** The signature of the roles that the conversation has been told. */
  rolesTold: z.string().nullable().default(null),
  /** Finds the processes that an engine which died may have left. */
  processTag: z.string().nullable().default(null),
  /** What `worktree.copy` brought in, which must never be committed. */
  copied: z.array(z.string()).default([]),
  /** Files that were handed back with conflict markers. */
  conflicts: z.array(z.string()).default([]),
  /** What the agent has been told since the task was last merged. */
  feedback: z.array(z.string()).default([]),
  /** The agent's last words, for the tasks that build on it. */
  lastMessage: z.string().default(''),
  rounds: z.array(roundSchema).default([]),
  reviews: z.array(reviewSchema).default([]),
  /** This task's own switch. Null follows the project's. */
  supervisor: z.boolean().nullable().default(null),
  planning: planningSchema.nullable().default(null),
  flags: z.array(flagSchema).default([]),
  /** When its work last began, or was confirmed to hold. */
  freshAt: z.string().nullable().default(null),
  /** When it was last sent back after being completed, which makes stale what was built on it. */
  reopenedAt: z.string().nullable().default(null),
  diff: diffSizeSchema.nullable().default(null),
  /** Saved before the change branch moves, so that a crash cannot hide a merge. */
  landing: landingSchema.nullable().default(null),
  merged: landingSchema.nullable().default(null),
  /** What the user wrote to the agent, and it has not been given yet. */
  followUps: z.array(z.object({ id: z.string(), text: z.string() })).default([]),
  /** A commit to merge into the worktree before the agent starts. It stays set until the task is merged. */
  mergeFirst: z.object({ commit: z.string(), name: z.string() }).nullable().default(null),
  usage: z
    .object({ agent: usageSchema, supervisor: usageSchema })
    .default({ agent: NO_USAGE, supervisor: NO_USAGE }),
  /** Up to where the user has let it, or its whole change, spend past a budget. */
  allowanceUsd: z.object({ task: z.number(), change: z.number() }).default({ task: 0, change: 0 }),
  snapshots: z.array(keptSnapshotSchema).default([]),
  /** What it has spent its time on, oldest first. */
  spans: z.array(spanSchema).default([]),
  /** Set while its worktree is in the trash. */
  removal: z
    .object({ at: z.string(), snapshot: z.number(), branch: z.string(), isMerged: z.boolean() })
    .nullable()
    .default(null),
  ended: z
    .object({ state: agentStateSchema, reason: reasonSchema, since: z.string() })
    .nullable()
    .default(null),
})
export type TaskRecord = z.infer<typeof taskRecordSchema>

export function isSupervised({ supervisor }: TaskRecord, config: Config): boolean {
  return supervisor ?? config.supervisor.enabled
}

const NEVER_RAN = taskRecordSchema.parse({ version: 1 })

/** Until then, Git could give the whole record again, so it is not worth a wait for the disk. */
function hasHistory(record: TaskRecord): boolean {
  const { rounds, followUps, feedback, conversation, landing, removal, ended } = record
  const hasEntries = [rounds, followUps, feedback].some((list) => list.length > 0)
  return hasEntries || [conversation, landing, removal, ended].some((part) => part !== null)
}

/** The records of one change's tasks. */
export class TaskRecords {
  /** Tasks whose record and its backup are both damaged, with that problem. */
  readonly lost = new Map<string, Problem[]>()
  /** Tasks whose newest record is only in memory. */
  private readonly unsaved = new Set<string>()
  private records = new Map<string, TaskRecord>()

  constructor(private readonly folder: string) {}

  load(): void {
    this.lost.clear()
    const tasks = unlessMissing(() => fs.readdirSync(this.folder)) ?? []
    const records = tasks.flatMap((task) => {
      const record = this.read(task)
      return record ? [[task, record] as const] : []
    })
    this.records = new Map(records)
  }

  get ids(): string[] {
    return [...this.records.keys()]
  }

  some(predicate: (record: TaskRecord) => boolean): boolean {
    return [...this.records.values()].some(predicate)
  }

  get(task: string): TaskRecord {
    return this.records.get(task) ?? NEVER_RAN
  }

  /** In memory, until it is saved. */
  update(task: string, patch: Partial<TaskRecord>): void {
    const damage = this.lost.get(task)
    if (damage) throw new ProblemError(damage)
    this.records.set(task, { ...this.get(task), ...patch })
    this.unsaved.add(task)
  }

  save(task: string): void {
    const record = this.get(task)
    writeJsonFile(this.file(task), record, { durable: hasHistory(record) })
    this.unsaved.delete(task)
  }

  saveAll(): void {
    for (const task of this.unsaved) this.save(task)
  }

  setAside(task: string): void {
    setAsideDamaged(this.file(task), 'Git. Its rounds and reviews are lost, and its work is not')
    this.lost.delete(task)
  }

  private read(task: string): TaskRecord | undefined {
    try {
      return readJsonFile(this.file(task), taskRecordSchema)
    } catch (error) {
      if (!(error instanceof DamagedFile)) throw error
      this.lost.set(task, error.problems)
      return undefined
    }
  }

  private file(task: string): string {
    return path.join(this.folder, task, RECORD_FILE)
  }
}
