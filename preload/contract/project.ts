import { z } from 'zod'
import { checkRunSchema } from './evidence'
import { fleetSchema, spawnedAgentSchema } from './fleet'
import { messageSchema } from './message'
import { problemSchema } from './problem'
import { reasonSchema } from './reason'
import { rolesViewSchema } from './roles'
import { taskViewSchema } from './task'
import { workflowSchema } from './workflow'

export const changeViewSchema = z.object({
  name: z.string(),
  /** Its `tasks.md`, relative to the project. The file may not exist yet. */
  planFile: z.string(),
  branch: z.string(),
  /** In the order of the plan. While `problems` is not empty, these are the last tasks that could be read. */
  tasks: z.array(taskViewSchema),
  /** The tasks' candidates and testers. Each can be watched, answered and steered as a task can. */
  sideTasks: z.array(taskViewSchema),
  /** Why the change cannot run. */
  problems: z.array(problemSchema),
  warnings: z.array(problemSchema),
  run: z.enum(['idle', 'running', 'paused']),
  /** Why the run is paused. */
  runReason: reasonSchema.nullable(),
  /** Checks that fail on the change branch itself, and so keep agents from starting. */
  failingOnBase: z.array(checkRunSchema),
  /** The tests that make those fail, as far as their runners name them. */
  testsFailingOnBase: z.array(z.string()),
  /** The longest chain of dependencies, in order. */
  criticalPath: z.array(z.string()),
  workflow: workflowSchema,
  /** Set where this is an agent outside a plan. It has one task, no files and no workflow. */
  spawned: spawnedAgentSchema.nullable(),
  /** Set while all its work is finished and has not landed, unless it is in a pull request that needs nothing. */
  awaitsReview: z
    .object({
      since: z.string(),
      text: messageSchema,
      /** It is in a pull request, which needs an answer. */
      isProposed: z.boolean(),
      /** That pull request's CI has failed. */
      isFailing: z.boolean(),
    })
    .nullable(),
  /** Reviewers' commits were merged into a plan's branch, and no task's verdict covers them. */
  hasReviewerCommits: z.boolean(),
  canUndo: z.boolean(),
  canRedo: z.boolean(),
})
export type ChangeView = z.infer<typeof changeViewSchema>

export const withSides = ({ tasks, sideTasks }: Pick<ChangeView, 'tasks' | 'sideTasks'>) =>
  sideTasks.length > 0 ? [...tasks, ...sideTasks] : tasks

export const terminalViewSchema = z.object({
  id: z.string(),
  kind: z.enum(['agent', 'draft', 'shell', 'server', 'executor', 'checks']),
  /** Both null for a shell in the user's own checkout. A draft has no task. */
  change: z.string().nullable(),
  task: z.string().nullable(),
  /** Set where one of several designers drafts in it. */
  designer: z.string().optional(),
  /** The number of the clean checkout whose checks it shows. */
  checkout: z.number().optional(),
  /** Whether a process is running in it. */
  live: z.boolean(),
})
export type TerminalView = z.infer<typeof terminalViewSchema>

export const projectViewSchema = z.object({
  /** The real path of the checkout, which is also the project's id. */
  path: z.string(),
  name: z.string(),
  /** The names of its changes. Each is sent on its own, as a `ChangeView`. */
  changes: z.array(z.string()),
  /** The same for its archived changes whose work has yet to land. */
  unlanded: z.array(z.string()),
  /** The same for its agents outside a plan, newest first. */
  agents: z.array(z.string()),
  fleet: fleetSchema,
  roles: rolesViewSchema,
  terminals: z.array(terminalViewSchema),
  /** Whether it has a `config.yaml`. */
  isInitialized: z.boolean(),
  /** The commands of `gate.checks`, or else those that were detected. */
  checks: z.array(z.string()),
  /** Changes whenever `config.yaml` does. */
  configStamp: z.string(),
  /** How much `library.list` holds. `stamp` changes when that does. */
  library: z.object({ specs: z.number(), archived: z.number(), stamp: z.string() }),
  /** `supervisor.enabled` of its configuration. */
  supervisor: z.boolean(),
  /** Why nothing in the project can run: its configuration, or the state of the repository. */
  problems: z.array(problemSchema),
  warnings: z.array(problemSchema),
})
export type ProjectView = z.infer<typeof projectViewSchema>

/** One thing that the repository can make Wavedeck run or permit. */
export const consentItemSchema = z.object({
  kind: z.enum([
    'agent',
    'setup',
    'copy',
    'check',
    'verify',
    'allow',
    'permission_mode',
    'unsandboxed',
    'teardown',
    'run',
    'remote',
    'notify',
  ]),
  /** The agent, check, task or profile that it belongs to. */
  source: z.string(),
  value: z.string(),
})
export type ConsentItem = z.infer<typeof consentItemSchema>

/**
 * The tasks of a begun plan that could start but have no run, as after the task that blocked them was fixed.
 * A stopped task or a failing base already explains why the plan stands still.
 */
export function stalledTasks({ run, tasks, spawned, failingOnBase }: ChangeView) {
  const isExplained =
    failingOnBase.length > 0 || tasks.some(({ reason }) => reason.code === 'stopped')
  const isBegun = tasks.some(({ since }) => since !== null)
  if (spawned || run !== 'idle' || isExplained || !isBegun) return []
  return tasks.filter(({ reason }) => reason.code === 'ready')
}
