import { z } from 'zod'
import { joined, messageSchema, msg, type Message } from './message'

export const MAX_CANDIDATES = 8
/** How many "Try again" starts. */
export const RETRY_CANDIDATES = 3

/** Who is to be one candidate of a best-of-N. Null is the task's own agent, or that agent's own model. */
export const entrantSchema = z.object({
  agent: z.string().min(1).max(500).nullable(),
  model: z.string().min(1).max(500).nullable(),
})
export type Entrant = z.infer<typeof entrantSchema>

export const entrantsSchema = z.array(entrantSchema).min(2).max(MAX_CANDIDATES)

/** `misfit` is a test that does not fit the code's interface. It counts neither way. */
const crossOutcomeSchema = z.enum(['passed', 'failed', 'misfit'])

/** A candidate's new test, and what it gave on each other candidate's code. */
const crossTestSchema = z.object({
  author: z.number().int(),
  /** Null where the runner names no tests. The row then stands for all the author's tests. */
  name: z.string().nullable(),
  file: z.string().nullable(),
  /** Its text, kept only where the candidates disagree. */
  source: z.string(),
  results: z.array(
    z.object({ candidate: z.number().int(), outcome: crossOutcomeSchema, message: z.string() }),
  ),
})
export type CrossTest = z.infer<typeof crossTestSchema>

/** What the candidates that passed the gate made of each other's tests. */
export const comparisonSchema = z.object({
  /** Best first. */
  standings: z.array(
    z.object({
      candidate: z.number().int(),
      commit: z.string(),
      passed: z.number().int(),
      failed: z.number().int(),
      lines: z.number().int(),
    }),
  ),
  tests: z.array(crossTestSchema),
  /** Null if the evidence only contradicts itself. */
  recommended: z.number().int().nullable(),
  why: messageSchema,
})
export type Comparison = z.infer<typeof comparisonSchema>

export const pickSchema = z.object({ candidate: z.number().int(), by: z.enum(['user', 'tests']) })

export const contestViewSchema = z.object({
  /** Those of earlier rounds included. `task` is the id of its view in `sideTasks`. */
  candidates: z.array(
    z.object({
      number: z.number().int(),
      task: z.string(),
      model: z.string().nullable(),
      isInPlay: z.boolean(),
      workedMs: z.number(),
    }),
  ),
  comparison: comparisonSchema.nullable(),
  picked: pickSchema.nullable(),
  canPick: z.boolean(),
})
export type ContestView = z.infer<typeof contestViewSchema>

/** One sealed test, as it last ran on a task's code. */
export const sealedTestSchema = z.object({
  name: z.string(),
  file: z.string().nullable(),
  /** The scenario or the item that it says it tests. */
  scenario: z.string().nullable(),
  /** One that is `idle` passes without the work too, and so proves nothing. */
  outcome: z.enum(['passed', 'failed', 'idle']),
  message: z.string(),
})
export type SealedTest = z.infer<typeof sealedTestSchema>

export const sealedChangeSchema = z.object({
  what: z.enum(['dropped', 'corrected']),
  subject: z.string(),
  by: z.string(),
  why: z.string(),
})
export type SealedChange = z.infer<typeof sealedChangeSchema>

export const sealedViewSchema = z.object({
  isOn: z.boolean(),
  /** The id of the tester's view in `sideTasks`, once it has been asked. */
  tester: z.string().nullable(),
  files: z.array(z.string()),
  tests: z.array(sealedTestSchema),
  changes: z.array(sealedChangeSchema),
  /** They are merged, and are ordinary tests from then on. */
  isMerged: z.boolean(),
})
export type SealedView = z.infer<typeof sealedViewSchema>

/** A test that the user supplies: its text, or a file to copy. `path` is where it belongs in the project. */
export const suppliedTestSchema = z.union([
  z.object({ path: z.string().min(1).max(4096), text: z.string().max(1_000_000) }),
  z.object({ path: z.string().min(1).max(4096), from: z.string().min(1) }),
])
export type SuppliedTest = z.infer<typeof suppliedTestSchema>

/** What it costs to run `agents` agents where `tasks` would do. `typicalUsd` is what one has cost in this project. */
export function describeCost(agents: number, tasks: number, typicalUsd: number | null): Message {
  const times = Math.round((agents / tasks) * 10) / 10
  const total = typicalUsd && `$${(typicalUsd * agents).toFixed(2)}`
  return joined(
    [msg('cost.agents', { agents, tasks, times }), total ? msg('cost.estimate', { total }) : ''],
    'sentences',
  )
}
