import { z } from 'zod'
import { issueFilterSchema, issueNamesSchema, selectionSchema } from '../issues'
import { messageSchema } from '../message'
import { planOperationSchema } from '../plan-edit'
import { problemSchema } from '../problem'
import {
  archivePreviewSchema,
  draftFileSchema,
  draftSchema,
  draftStageSchema,
  fileReportSchema,
  languageSchema,
  librarySchema,
  quickDeltaSchema,
  scenarioLossSchema,
} from '../workflow'
import { done, inProject, note, onChange, onTask } from './addresses'

const written = z.object({ files: z.array(fileReportSchema), warnings: z.array(problemSchema) })
const documentText = z.string().max(6_000_000)

/** Only with a `path`, which may be a folder, can a file's neighbours be found. */
const importSourceSchema = z.union([
  z.object({ path: z.string() }),
  z.object({ fileName: z.string(), base64: z.string().max(7_000_000) }),
])
export type ImportSource = z.infer<typeof importSourceSchema>

const importParams = inProject.extend({
  source: importSourceSchema,
  /** One task for each story or phase. */
  group: z.boolean().optional(),
  /** Which of Task Master's lists. */
  tag: z.string().optional(),
})
const importSummary = {
  format: z.string(),
  tasks: z.number(),
  items: z.number(),
  /** How many tasks `group` would give, if that is far fewer. */
  groupedTasks: z.number().nullable(),
}

const foundBacklogSchema = z.object({
  /** Relative to the project. */
  path: z.string(),
  format: z.string(),
  tasks: z.number(),
  open: z.number(),
  /** It was neither imported nor dismissed. */
  isNew: z.boolean(),
})
export type FoundBacklog = z.infer<typeof foundBacklogSchema>

export const setupSchema = z.object({
  checks: z.record(z.string(), z.string()),
  setup: z.string().nullable(),
  /** The tools that get slash commands. */
  tools: z.array(z.string()),
  /** Null follows the language of each change. */
  language: languageSchema.nullable(),
})

export type Setup = z.infer<typeof setupSchema>

/** Setting a project up. */
export const setupRequests = {
  /** What is configured, and where nothing is, what the project's files suggest. It writes nothing. */
  'init.propose': {
    params: inProject,
    result: setupSchema.extend({
      knownTools: z.array(z.object({ id: z.string(), name: z.string() })),
    }),
  },
  /** Adds what is missing. Only `force` replaces a value or a file that is there. */
  'init.apply': {
    params: inProject.extend({
      ...setupSchema.shape,
      force: z.boolean(),
      /** The proposal that the user has edited. What they changed or removed in it needs no `force`. */
      was: setupSchema.optional(),
    }),
    result: written,
  },
  'update.apply': {
    params: inProject.extend({
      target: z.enum(['commands', 'subagent', 'agents', 'all']),
      addTools: z.array(z.string()),
      templates: z.boolean(),
      force: z.boolean(),
    }),
    result: written,
  },
}

/** The stages of a change, and the files around them. */
export const workflowRequests = {
  /** `idea` is a name such as `add-tags`, or a description to take one from. It writes `proposal.md`. */
  'change.create': {
    params: inProject.extend({
      /** It may be left out where there are issues, which are quoted in `issues.md`. */
      idea: note.trim().min(1).optional(),
      issues: issueNamesSchema.optional(),
      selection: selectionSchema.optional(),
      issueFilter: issueFilterSchema.optional(),
      name: z.string().optional(),
      template: z.string().optional(),
    }),
    result: written.extend({ change: z.string(), id: z.string() }),
  },
  /** From another tool's task list, backlog or plan. */
  'change.import': {
    params: importParams.extend({ name: z.string().optional() }),
    result: written.extend({
      ...importSummary,
      change: z.string(),
      guesses: z.array(messageSchema),
    }),
  },
  /** What `change.import` would make, and what there is to choose. It writes nothing. */
  'import.preview': {
    params: importParams,
    result: z.object({
      ...importSummary,
      /** Task Master's lists, with the one that was read first. */
      tags: z.array(z.string()),
    }),
  },
  /** Makes a change whose proposal is the file, whatever its format, for an agent to plan. */
  'import.asProposal': {
    params: inProject.extend({ source: importSourceSchema, name: z.string().optional() }),
    result: written.extend({ change: z.string() }),
  },
  /** The lists with open work that the repository has in their tools' usual places. */
  'import.find': { params: inProject, result: z.array(foundBacklogSchema) },
  /** Stops offering these. They can still be imported. */
  'import.dismiss': { params: inProject.extend({ paths: z.array(z.string()) }), result: done },
  /** Creates a stage's missing files from the templates, to be filled in by hand. */
  'stage.begin': { params: onChange.extend({ stage: draftStageSchema }), result: written },
  /** The user says that a stage's files are ready. */
  'stage.complete': { params: onChange.extend({ stage: draftStageSchema }), result: done },
  /** A question that has an answer gets this one in its place. */
  'question.answer': {
    params: onChange.extend({ question: note.trim().min(1), answer: note.trim().min(1) }),
    result: done,
  },
  /** Makes a task pending again, with a note for its agent. Unlike `task.rework`, it starts nothing. */
  'task.sendBack': {
    params: onTask.extend({ note }),
    result: z.object({ stale: z.array(z.string()) }),
  },
  /** Marks a stale task as still valid. */
  'task.confirm': { params: onTask, result: done },

  /** Has an agent draft a stage, in a terminal of kind `draft`. With a draft of that stage there, it revises it. */
  'draft.start': { params: onChange.extend({ stage: draftStageSchema, note }), result: done },
  /** As `task.resume`. */
  'draft.resume': { params: onChange, result: done },
  /** Answers once the agent has ended. */
  'draft.wait': { params: onChange, result: draftSchema.nullable() },
  /** The files that it adds or changes. */
  'draft.read': { params: onChange, result: z.array(draftFileSchema) },
  /** What would refuse its approval, and what is worth a look first. */
  'draft.check': {
    params: onChange,
    result: z.object({ problems: z.array(problemSchema), warnings: z.array(problemSchema) }),
  },
  /** Writes them. Edits made to the change's own files since the draft began are merged in or kept beside it. */
  'draft.approve': { params: onChange, result: written },
  /** Ends the agent, and keeps the draft. */
  'draft.stop': { params: onChange, result: done },
  'draft.discard': { params: onChange, result: done },

  /** Its section as Markdown, without its fields, its checklist and its log. */
  'task.description': { params: onTask, result: z.object({ text: z.string() }) },
  /** Refused for a task that is under way. `plan.undo` reverses it. */
  'plan.edit': { params: onChange.extend({ operation: planOperationSchema }), result: done },

  /** Line ends come as LF, and are saved as the file has them. */
  'document.read': {
    params: inProject.extend({ path: z.string() }),
    result: z.object({ text: z.string() }),
  },
  /**
   * `base` is the text that the edit started from. If the file has changed since, the two edits are
   * merged. Where they collide, the file stays as it is and this text is saved beside it, in `keptIn`.
   */
  'document.write': {
    params: inProject.extend({ path: z.string(), base: documentText, text: documentText }),
    result: z.object({
      outcome: z.enum(['saved', 'merged', 'collided']),
      /** What the file holds now. */
      text: z.string(),
      keptIn: z.string().nullable(),
    }),
  },
  'library.list': { params: inProject, result: librarySchema },

  /** Fails with the problems that would stop the archive: a score that does not pass, or a delta that does not apply. */
  'archive.preview': { params: onChange, result: archivePreviewSchema },
  /** `drop` names the scenarios that the user means to lose. */
  'archive.apply': {
    params: onChange.extend({ drop: z.array(scenarioLossSchema).optional() }),
    result: archivePreviewSchema.extend({ id: z.string() }),
  },
  'quickDelta.record': {
    params: inProject.extend({ message: note.trim().min(1) }),
    result: quickDeltaSchema,
  },
}
