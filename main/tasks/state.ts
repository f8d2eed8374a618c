import { z } from 'zod'
import { dialogSchema } from '#contract/dialog'
import { approvalSchema, overrideSchema, roundSchema, type Override } from '#contract/evidence'
import { flagSchema } from '#contract/flag'
import { snapshotSchema } from '#contract/fleet'
import { planningSchema } from '#contract/planning'
import { reasonSchema, type Reason } from '#contract/reason'
import { reviewSchema } from '#contract/review'
import {
  comparisonSchema,
  entrantSchema,
  pickSchema,
  sealedChangeSchema,
  sealedTestSchema,
} from '#contract/second-opinions'
import type { TaskStatus } from '#contract/progress'
import { diffSizeSchema } from '#contract/task'
import { spanSchema } from '#contract/timeline'
import { usageSchema, type Usage } from '#contract/usage'
import { addUsage, NO_USAGE } from '../agents/usage'

const since = z.string()

const mergeSchema = z.object({
  /** The commit on the destination. For work that stays on its own branch, it is `head`. */
  commit: z.string(),
  /** The task's own commit. */
  head: z.string(),
  override: overrideSchema.nullable(),
})
export type Merge = z.infer<typeof mergeSchema>

/** How the plan read when the task was merged. It tells an old copy of the plan from a new task with the same id. */
const definitionSchema = z.object({ name: z.string(), ticked: z.array(z.string()) })
export type MergedDefinition = z.infer<typeof definitionSchema>

const phaseSchema = z.discriminatedUnion('kind', [
  /** Never started, or sent back and not started since. */
  z.object({ kind: z.literal('idle') }),
  /** An attempt has it, or had it when its engine died. */
  z.object({ kind: z.literal('active'), since }),
  /** Saved before the branch moves. After a crash, Git tells whether it did. */
  z.object({
    kind: z.literal('merging'),
    since,
    merge: mergeSchema,
    round: roundSchema.nullable(),
  }),
  z.object({
    kind: z.literal('done'),
    since,
    merge: mergeSchema,
    definition: definitionSchema.nullable(),
  }),
  z.object({ kind: z.literal('stopped'), since, reason: reasonSchema }),
  z.object({ kind: z.literal('failed'), since, reason: reasonSchema, isTimeout: z.boolean() }),
])
export type TaskPhase = z.infer<typeof phaseSchema>

/** Where the next attempt begins. Finished work goes to the gate, so that no agent does it a second time. */
const nextSchema = z.discriminatedUnion('step', [
  z.object({ step: z.literal('agent') }),
  z.object({ step: z.literal('gate'), override: overrideSchema.nullable() }),
])

/** Who can hold a task. `setup` is a broken or unapproved plan or configuration, and `task` the one that it works for. */
const holderSchema = z.enum(['user', 'task', 'run', 'project', 'budget', 'setup'])
export type Holder = z.infer<typeof holderSchema>

const noteSchema = z.object({ id: z.string(), text: z.string(), isRework: z.boolean() })
export type Note = z.infer<typeof noteSchema>

export const keptSnapshotSchema = snapshotSchema.extend({
  /** Where the branch was. `commit` adds what was not committed. */
  head: z.string(),
})
export type KeptSnapshot = z.infer<typeof keptSnapshotSchema>

export const removalSchema = z.object({
  at: z.string(),
  snapshot: z.number(),
  branch: z.string(),
  isMerged: z.boolean(),
})
export type Removal = z.infer<typeof removalSchema>

/** A commit that the user wants merged into the task's worktree, with its name for people. */
export const updateSchema = z.object({
  commit: z.string(),
  name: z.string(),
  /** The part of it that is not the work, if that is not all of it. A pull request's branch may bring no newer base. */
  base: z.string().nullable().optional(),
  /** It brings what people have added to the work on its pull request. */
  isFromReviewers: z.boolean().optional(),
})
export type BaseUpdate = z.infer<typeof updateSchema>

export function baseIn({ commit, base = commit }: BaseUpdate): string | null {
  return base
}

/** Digests of a task's name and description, and of each of its items. */
const briefedSchema = z.object({ wording: z.string(), items: z.array(z.string()) })
export type Briefed = z.infer<typeof briefedSchema>

const agentSchema = z.object({
  /** How many times an agent's program was started. */
  starts: z.number().int(),
  conversation: z.string().nullable(),
  /** The agent that last worked on it, whose conversation that is. */
  workedBy: z.string().nullable(),
  /** The agent that the user handed it to. */
  handedTo: z.string().nullable(),
  /** The signature of the roles that the conversation has been told. */
  rolesTold: z.string().nullable(),
  lastMessage: z.string(),
  /** The closing message of each piece of work that passed, oldest first. */
  summaries: z.array(z.string()).default([]),
  hasLeftPlanMode: z.boolean().default(false),
  /** What the user switched to with `/model`. */
  model: z.string().nullable().default(null),
  /** An objection to sealed tests in `lastMessage` has been dealt with. */
  isDisputeHeard: z.boolean().default(false),
  /** The task as its agent was last given it. */
  briefed: briefedSchema.nullable().default(null),
})

const worktreeSchema = z.object({
  exists: z.boolean(),
  hasSubmodules: z.boolean(),
  /** Set while it is in the trash. */
  removal: removalSchema.nullable(),
  wasRestored: z.boolean().default(false),
  /** What `worktree.copy` brought in, which must never be committed. */
  copied: z.array(z.string()),
  /** Files that were handed back with conflict markers. */
  conflicts: z.array(z.string()),
  /** It stays set until the task is merged. */
  update: updateSchema.nullable(),
  /** The last update that came from reviewers. The tests in it are the old tests from then on. */
  reviewed: z.string().nullable().default(null),
  /** These replace the job's own, after a restore onto another branch or an update from the base. */
  branch: z.string().nullable(),
  base: z.string().nullable(),
})

const evidenceSchema = z.object({
  rounds: z.array(roundSchema),
  reviews: z.array(reviewSchema),
  flags: z.array(flagSchema),
  diff: diffSizeSchema.nullable(),
  planning: planningSchema.nullable(),
})

const candidateSchema = entrantSchema.extend({
  number: z.number().int(),
  /** What its work is measured from. */
  base: z.string(),
  /** False for one of an earlier round. */
  isInPlay: z.boolean(),
})
export type Candidate = z.infer<typeof candidateSchema>

/** A best-of-N. Each candidate is a job with a state of its own. */
const contestSchema = z.object({
  candidates: z.array(candidateSchema),
  comparison: comparisonSchema.nullable(),
  picked: pickSchema.nullable(),
})

const sealedSetSchema = z.object({
  /** `id` names the file that has its content. */
  files: z.array(z.object({ path: z.string(), id: z.string(), by: z.enum(['tester', 'user']) })),
  /** Where the user's own copies lie. */
  sources: z.array(z.string()),
  /** Those that have passed, and were put into the task's work. */
  opened: z.array(z.object({ path: z.string(), id: z.string().nullable() })),
  isMerged: z.boolean(),
})
export type SealedSet = z.infer<typeof sealedSetSchema>

const sealedSchema = z.object({
  /** This task's own switch. Null follows its plan, and then the project. */
  setting: z.boolean().nullable(),
  tests: sealedSetSchema.nullable(),
  changes: z.array(sealedChangeSchema),
  /** How they last did on this job's code. */
  results: z.array(sealedTestSchema),
})
const NOT_SEALED = { setting: null, tests: null, changes: [], results: [] }

/** All that is known of a task beyond its plan. Only `reduce` makes a new one. */
export const taskStateSchema = z.object({
  version: z.literal(2),
  phase: phaseSchema,
  next: nextSchema,
  /** The task stands still while there is any. Each is lifted only by its holder. */
  holds: z.array(z.object({ by: holderSchema, reason: reasonSchema })),
  /** What the user wrote, and no agent has been given yet. */
  notes: z.array(noteSchema),
  /** What its agents have been told since it was last merged. */
  feedback: z.array(z.string()),
  /** What its agent asked, and nobody has answered. With no dialog, it was asked in prose. */
  question: z.object({ since, reason: reasonSchema, dialog: dialogSchema.nullable() }).nullable(),
  /** Finds the processes that an engine which died may have left. */
  processTag: z.string().nullable(),
  agent: agentSchema,
  worktree: worktreeSchema,
  evidence: evidenceSchema,
  /** The doubts that have been waived. */
  approvals: z.array(approvalSchema).default([]),
  /** It stays when the task is sent back, because the destination still holds that work. */
  lastMerge: mergeSchema.nullable(),
  /** Work that was accepted with nothing proved, and that later merges of the task only add to. */
  acceptedBefore: overrideSchema.nullable().default(null),
  /** When its work last began, or was confirmed to hold. */
  freshAt: z.string().nullable(),
  /** When it was last sent back after being completed, which makes stale what was built on it. */
  reopenedAt: z.string().nullable(),
  /** This task's own switch. Null follows the project's. */
  supervisor: z.boolean().nullable(),
  usage: z.object({ agent: usageSchema, supervisor: usageSchema }),
  /** Up to where the user has let it, or its whole change, spend past a budget. */
  allowanceUsd: z.object({ task: z.number(), change: z.number() }),
  snapshots: z.array(keptSnapshotSchema),
  /** What it has spent its time on, oldest first. */
  spans: z.array(spanSchema),
  /** The id that its worktree and folders are named after, where it has taken over another job's. */
  home: z.string().nullable().default(null),
  /** The candidates that the user has asked for, until they are entered. */
  entrants: z.array(entrantSchema).nullable().default(null),
  contest: contestSchema.nullable().default(null),
  /** A candidate's ticked items. A task's are in its plan. */
  ticked: z.array(z.string()).default([]),
  sealed: sealedSchema.default(NOT_SEALED),
})
export type TaskState = z.infer<typeof taskStateSchema>

export type Work = Pick<
  TaskState,
  'home' | 'next' | 'feedback' | 'agent' | 'worktree' | 'evidence' | 'approvals' | 'snapshots'
>

export const INITIAL_STATE: TaskState = {
  version: 2,
  phase: { kind: 'idle' },
  next: { step: 'agent' },
  holds: [],
  notes: [],
  feedback: [],
  question: null,
  processTag: null,
  agent: {
    starts: 0,
    conversation: null,
    workedBy: null,
    handedTo: null,
    rolesTold: null,
    lastMessage: '',
    summaries: [],
    hasLeftPlanMode: false,
    model: null,
    isDisputeHeard: false,
    briefed: null,
  },
  worktree: {
    exists: false,
    hasSubmodules: false,
    removal: null,
    wasRestored: false,
    copied: [],
    conflicts: [],
    update: null,
    reviewed: null,
    branch: null,
    base: null,
  },
  evidence: { rounds: [], reviews: [], flags: [], diff: null, planning: null },
  approvals: [],
  lastMerge: null,
  acceptedBefore: null,
  freshAt: null,
  reopenedAt: null,
  supervisor: null,
  usage: { agent: NO_USAGE, supervisor: NO_USAGE },
  allowanceUsd: { task: 0, change: 0 },
  snapshots: [],
  spans: [],
  home: null,
  entrants: null,
  contest: null,
  ticked: [],
  sealed: NOT_SEALED,
}

/** True while an attempt has the task, and also after its engine died. */
export function isOpen({ phase }: TaskState): boolean {
  return phase.kind === 'active' || phase.kind === 'merging'
}

export function holdOf({ holds }: TaskState, holder: Holder): Reason | undefined {
  return holds.find(({ by }) => by === holder)?.reason
}

/** What a person has set aside for the work that is waiting to be judged. */
export function overrideOf({ next }: TaskState): Override | null {
  return next.step === 'gate' ? next.override : null
}

/** Null unless the task is done. */
export function mergeOf({ phase }: TaskState): Merge | null {
  return phase.kind === 'done' ? phase.merge : null
}

/** The decision that any of a done task's work rests on, in place of proofs or a review. */
export function standingOverride({
  state,
  destination,
}: {
  state: TaskState
  destination: { kind: string }
}): Override | null {
  const merge = mergeOf(state)
  // On a branch of its own, each round proves all the work anew.
  if (!merge || destination.kind === 'own') return merge?.override ?? null
  return merge.override?.of === 'gate' ? merge.override : (state.acceptedBefore ?? merge.override)
}

export function statusOf({ phase }: TaskState): TaskStatus {
  switch (phase.kind) {
    case 'idle':
    case 'stopped':
      return 'pending'
    case 'active':
    case 'merging':
      return 'in_progress'
    case 'done':
      return 'completed'
    case 'failed':
      return phase.isTimeout ? 'timeout' : 'failed'
  }
}

export function totalUsage(states: Pick<TaskState, 'usage'>[]): Usage {
  return states.flatMap(({ usage }) => [usage.agent, usage.supervisor]).reduce(addUsage, NO_USAGE)
}
