import { z } from 'zod'
import { dialogSchema } from './dialog'
import { evidenceSchema, overrideSchema, roundSchema, verdictSchema } from './evidence'
import { flagSchema } from './flag'
import { overlapSchema } from './fleet'
import { planningSchema } from './planning'
import { taskStatusSchema } from './progress'
import { reasonSchema } from './reason'
import { reviewSchema } from './review'
import { assignmentSchema } from './roles'
import { dimensionSchema, scoreSchema } from './score'
import { contestViewSchema, sealedViewSchema } from './second-opinions'
import { usageSchema } from './usage'

export const agentStateSchema = z.enum([
  'pending',
  'starting',
  'running',
  'waiting_input',
  'paused',
  'reviewing',
  'finished',
  'failed',
])
export type AgentState = z.infer<typeof agentStateSchema>

export const itemViewSchema = z.object({
  text: z.string(),
  /** The rest of its text, if that wraps onto more lines. */
  wrapped: z.string().optional(),
  checked: z.boolean(),
  skipped: z.boolean(),
  dimension: dimensionSchema,
  /** The command that proves the item, if the plan gives one. */
  verify: z.string().nullable(),
  evidence: evidenceSchema,
})
export type ItemView = z.infer<typeof itemViewSchema>

export const diffSizeSchema = z.object({
  files: z.number(),
  added: z.number(),
  removed: z.number(),
})
export type DiffSize = z.infer<typeof diffSizeSchema>

export const lockHolderSchema = z.object({
  agent: z.string(),
  /** Empty where the lock does not say. */
  host: z.string(),
  since: z.string(),
})
export type LockHolder = z.infer<typeof lockHolderSchema>

/** Why something cannot be done to a task now. */
export const obstacleSchema = z.enum([
  'underWay',
  'notUnderWay',
  'busy',
  'stopFirst',
  'alreadyPaused',
  'notQueued',
  'completed',
  'merged',
  'noWork',
  'noDoubt',
  'inTrash',
  'guest',
  'contested',
  'notForSide',
])
export type Obstacle = z.infer<typeof obstacleSchema>

/** `open` is whatever needs its worktree, such as a shell or a dev server. */
const taskActionSchema = z.enum([
  'run',
  'pause',
  'stop',
  'hurry',
  'rework',
  'accept',
  'approve',
  'handOver',
  'open',
  'remove',
  'contest',
])
export type TaskAction = z.infer<typeof taskActionSchema>

/** Whether an agent's commands run in the sandbox. With `allowed`, the user's rules allow every command. */
const sandboxStatusSchema = z.enum(['inside', 'unavailable', 'allowed', 'off'])
export type SandboxStatus = z.infer<typeof sandboxStatusSchema>

export const taskViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  wave: z.number().int(),
  status: taskStatusSchema,
  dependencies: z.array(z.string()),
  profile: z.string().nullable(),
  /** The requirements that it serves, as the plan names them. */
  requirements: z.array(z.string()),
  /** The dependency that was reopened after this task was built on it. */
  staleSince: z.string().nullable(),
  state: agentStateSchema,
  reason: reasonSchema,
  /** When it entered its state; null for a task that never ran. */
  since: z.string().nullable(),
  /** Whether it is in the inbox. */
  needsPerson: z.boolean(),
  /** It is unfinished, and the run that is under way does not mean to start it. */
  isOutsideRun: z.boolean().default(false),
  /** True for each action that can be asked for now. */
  actions: z.record(taskActionSchema, z.union([z.literal(true), obstacleSchema])),
  /** Who else has its lock: another machine, another engine or cc-spec. */
  holder: lockHolderSchema.nullable().default(null),
  checklist: z.array(itemViewSchema),
  /** Null until its work has been judged. */
  verdict: verdictSchema.nullable(),
  score: scoreSchema,
  /** Oldest first. */
  rounds: z.array(roundSchema),

  flags: z.array(flagSchema),
  supervisor: z.object({
    /** Whether its work will be reviewed. */
    enabled: z.boolean(),
    /** This task's own switch. Null follows the project's. */
    setting: z.boolean().nullable(),
    /** Oldest first. */
    reviews: z.array(reviewSchema),
  }),
  /** The agent's `task_plan.md`, if it keeps one. */
  planning: planningSchema.nullable(),
  override: overrideSchema.nullable(),
  diff: diffSizeSchema.nullable(),
  /** Both null until its worktree exists. */
  branch: z.string().nullable(),
  worktree: z.string().nullable(),
  /** Its worktree is in the trash. */
  isRemoved: z.boolean(),
  /** The name of the agent that runs it. */
  agent: z.string(),
  assignment: assignmentSchema,
  skipsPermissions: z.boolean(),
  /** Null while it has no agent. */
  sandbox: sandboxStatusSchema.nullable(),
  /** What `task.answer` can answer. Some dialogs can be answered only in the terminal. */
  dialog: dialogSchema.nullable(),
  /** How the agent's last turn ended, such as the whole of a question asked in prose. */
  lastMessage: z.string(),
  /** Messages from the user that the agent has not received yet. */
  followUps: z.array(z.object({ id: z.string(), text: z.string() })),
  overlaps: z.array(overlapSchema),
  /** A task's includes that of its candidates and its tester. */
  usage: z.object({ agent: usageSchema, supervisor: usageSchema }),
  /** Set for one of `sideTasks`: the task that it works for. With no number, it is the tester. */
  side: z.object({ of: z.string(), candidate: z.number().int().nullable() }).nullable(),
  /** How many agents it needs to finish. */
  agentCount: z.number().int(),
  contest: contestViewSchema.nullable(),
  sealed: sealedViewSchema,
})
export type TaskView = z.infer<typeof taskViewSchema>
