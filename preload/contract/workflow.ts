import { z } from 'zod'
import { messageSchema } from './message'
import { problemSchema } from './problem'
import { stageSchema } from './progress'
import { reasonSchema } from './reason'
import { agentStateSchema } from './task'

export const draftStageSchema = stageSchema.extract(['specify', 'clarify', 'plan'])
export type DraftStage = z.infer<typeof draftStageSchema>

export const languageSchema = z.enum(['en', 'zh'])
export type Language = z.infer<typeof languageSchema>

/** A Markdown file under `.cc-spec/`. */
export const documentSchema = z.object({
  /** Relative to the project, with forward slashes. */
  path: z.string(),
  /** Relative to its change or archive entry. For a living spec, its capability. */
  name: z.string(),
  kind: z.enum(['proposal', 'plan', 'tasks', 'delta', 'report', 'spec', 'other']),
  /** Changes whenever the file does. */
  stamp: z.string(),
})
export type Document = z.infer<typeof documentSchema>

/** `spec.yours.md` and `spec.yours-2.md` hold edits of `spec.md` that could not be merged into it. */
export const KEPT_COPY = /\.yours(?:-\d+)?(?=\.md$)/i

/** A change or a document in the trash. */
export const deletedEntrySchema = z.object({
  id: z.string(),
  kind: z.enum(['change', 'document']),
  /** A document's is its path in the project. */
  name: z.string(),
  deletedAt: z.string(),
})
export type DeletedEntry = z.infer<typeof deletedEntrySchema>

export const questionSchema = z.object({
  text: z.string(),
  file: z.string(),
  answer: z.string().nullable(),
})
export type Question = z.infer<typeof questionSchema>

/** An agent's work on a stage's documents. None of it is in the change until it is approved. */
export const draftSchema = z.object({
  stage: draftStageSchema,
  /** `finished` waits for approval, and `pending` was stopped. */
  state: agentStateSchema,
  reason: reasonSchema,
  /** Of several designers, the one that waits. */
  designer: z.string().optional(),
})
export type Draft = z.infer<typeof draftSchema>

export const draftFileSchema = z.object({
  /** Relative to the change. */
  name: z.string(),
  text: z.string(),
  /** What it would replace. Null for a new file. */
  current: z.string().nullable(),
})
export type DraftFile = z.infer<typeof draftFileSchema>

export const deltaOperationSchema = z.enum(['RENAMED', 'REMOVED', 'MODIFIED', 'ADDED'])

/** A requirement, with the tasks that say they serve it. */
export const traceSchema = z.object({
  name: z.string(),
  /** Both null for a name that tasks give and no delta has. */
  capability: z.string().nullable(),
  operation: deltaOperationSchema.nullable(),
  tasks: z.array(
    z.object({
      id: z.string(),
      /** Its merge commit. */
      commit: z.string().nullable(),
      /** The task's strongest evidence. Null until it is completed. */
      evidence: z.enum(['ran', 'reviewed', 'self-reported']).nullable(),
    }),
  ),
  /** Each with the merged sealed tests that prove it. */
  scenarios: z.array(
    z.object({
      name: z.string(),
      tests: z.array(z.object({ task: z.string(), name: z.string(), file: z.string().nullable() })),
    }),
  ),
  /** `no_evidence` means that its completed tasks are backed only by their agents' claims. */
  gap: z.enum(['no_task', 'no_evidence']).nullable(),
})
export type Trace = z.infer<typeof traceSchema>

/** Where a change stands, from its idea to its archive. */
export const workflowSchema = z.object({
  /** Such as `C-004`. */
  id: z.string(),
  stages: z.record(stageSchema, z.enum(['pending', 'in_progress', 'completed', 'failed'])),
  /** The one thing to do now. `finish_plan`: a plan from the template is still being filled in. */
  next: z.enum([
    'specify',
    'clarify',
    'plan',
    'finish_plan',
    'await_draft',
    'review_draft',
    'apply',
    'checklist',
    'land',
    'archive',
  ]),
  /** If false, the change's `problems` only report the missing plan. */
  hasPlan: z.boolean(),
  documents: z.array(documentSchema),
  questions: z.array(questionSchema),
  draft: draftSchema.nullable(),
  requirements: z.array(traceSchema),
  /** Faults of its delta specs. They stop an archive, and not a run. */
  deltaProblems: z.array(problemSchema),
})
export type Workflow = z.infer<typeof workflowSchema>

export const librarySchema = z.object({
  specs: z.array(
    z.object({
      id: z.string(),
      document: documentSchema,
      /** Edits that collided with another, and were saved beside it. */
      copies: z.array(documentSchema),
      requirements: z.array(z.string()),
    }),
  ),
  /** Newest first. */
  archive: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      date: z.string().nullable(),
      path: z.string(),
      documents: z.array(documentSchema),
    }),
  ),
})
export type Library = z.infer<typeof librarySchema>

/** A scenario that a spec has, and that a MODIFIED requirement leaves out. */
export const scenarioLossSchema = z.object({
  capability: z.string(),
  requirement: z.string(),
  scenario: z.string(),
})
export type ScenarioLoss = z.infer<typeof scenarioLossSchema>

export const archivePreviewSchema = z.object({
  specs: z.array(
    z.object({
      capability: z.string(),
      path: z.string(),
      before: z.string().nullable(),
      after: z.string(),
      operations: z.array(z.object({ kind: deltaOperationSchema, name: z.string() })),
    }),
  ),
  /** The archive is refused unless each of these is named. */
  losses: z.array(scenarioLossSchema),
  /** Where the change's folder goes. */
  destination: z.string(),
  /** Worth a look first: a branch that has not landed, a requirement with no evidence, stale work. */
  warnings: z.array(problemSchema),
})
export type ArchivePreview = z.infer<typeof archivePreviewSchema>

/** What became of a file that a command may write. */
export const fileReportSchema = z.object({
  path: z.string(),
  outcome: z.enum(['created', 'updated', 'unchanged', 'kept', 'removed']),
  /** Why a file was kept, or where a replaced one was saved. */
  note: messageSchema.optional(),
})
export type FileReport = z.infer<typeof fileReportSchema>

export const quickDeltaSchema = z.object({
  path: z.string(),
  source: z.enum(['staged', 'uncommitted', 'last_commit']),
  files: z.array(
    z.object({
      path: z.string(),
      operation: deltaOperationSchema,
      oldPath: z.string().nullable(),
      added: z.number(),
      removed: z.number(),
    }),
  ),
})
export type QuickDelta = z.infer<typeof quickDeltaSchema>
