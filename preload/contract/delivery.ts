import { z } from 'zod'

export const objectIdSchema = z.string().regex(/^[0-9a-f]{40,64}$/)

/** One side of a changed file. */
const versionSchema = z.object({ id: objectIdSchema, mode: z.string(), bytes: z.number() })

export const diffFileSchema = z.object({
  path: z.string(),
  /** Set for a rename. */
  oldPath: z.string().nullable(),
  operation: z.enum(['added', 'modified', 'deleted', 'renamed']),
  added: z.number(),
  removed: z.number(),
  /** A `large` file is shown on request. The lines of a `huge` one are not shown at all. */
  kind: z.enum(['text', 'large', 'huge', 'binary', 'submodule']),
  old: versionSchema.nullable(),
  new: versionSchema.nullable(),
  /** It was marked as viewed, and has not changed since. */
  isViewed: z.boolean(),
})
export type DiffFile = z.infer<typeof diffFileSchema>

const lineNumber = z.number().int().min(1)

export const linesSchema = z.object({
  path: z.string(),
  side: z.enum(['old', 'new']),
  first: lineNumber,
  last: lineNumber,
})
export type Lines = z.infer<typeof linesSchema>

export const commentSchema = linesSchema.extend({
  id: z.number().int(),
  /** The task whose agent it is for. */
  task: z.string(),
  /** The version of the file that the line numbers count in, and those lines. */
  blob: objectIdSchema,
  excerpt: z.string(),
  text: z.string(),
  sentAt: z.string().nullable(),
})
export type Comment = z.infer<typeof commentSchema>

/** A comment follows its lines as they move. Once they are gone it is outdated. */
export const placedCommentSchema = commentSchema.extend({ isOutdated: z.boolean() })
export type PlacedComment = z.infer<typeof placedCommentSchema>

export const diffSchema = z.object({
  /** The commits or trees that are compared. Null before there is a branch. */
  range: z.object({ base: objectIdSchema, head: objectIdSchema }).nullable(),
  hasUncommitted: z.boolean(),
  reviewedAt: z.string().nullable(),
  files: z.array(diffFileSchema),
  comments: z.array(placedCommentSchema),
})
export type Diff = z.infer<typeof diffSchema>

export const forgeKindSchema = z.enum(['github', 'gitlab'])
export type ForgeKind = z.infer<typeof forgeKindSchema>

export const ciCheckSchema = z.object({
  name: z.string(),
  state: z.enum(['pending', 'passed', 'failed', 'cancelled', 'skipped']),
  url: z.string(),
  description: z.string(),
})
export type CiCheck = z.infer<typeof ciCheckSchema>

/** What someone wrote on a pull request. */
export const remarkSchema = z.object({
  id: z.string(),
  author: z.string(),
  text: z.string(),
  at: z.string(),
  path: z.string().nullable(),
  line: z.number().int().nullable(),
  /** Why it goes to an agent only if the user chooses it. An `outsider` is not known to have write access. */
  withheld: z
    .enum(['hidden', 'dismissed', 'resolved', 'internal', 'outsider'])
    .nullable()
    .default(null),
  /** When it was passed on to an agent. */
  sentAt: z.string().nullable(),
})
export type Remark = z.infer<typeof remarkSchema>

export const pullRequestSchema = z.object({
  forge: forgeKindSchema.default('github'),
  number: z.number().int(),
  url: z.string(),
  title: z.string(),
  state: z.enum(['open', 'merged', 'closed']),
  isDraft: z.boolean(),
  base: z.string(),
  /** The commit that it is at. */
  head: z.string(),
  /** The forge knows that it conflicts with its base. */
  hasConflicts: z.boolean().default(false),
  decision: z.enum(['approved', 'changes_requested']).nullable(),
  ci: z.enum(['none', 'pending', 'passed', 'failed', 'cancelled']),
  checks: z.array(ciCheckSchema),
  remarks: z.array(remarkSchema),
  readAt: z.string(),
})
export type PullRequest = z.infer<typeof pullRequestSchema>

/** How far the work of a change or a spawned agent has come, as Git tells it. */
export const deliverySchema = z.object({
  branch: z.string(),
  /** Null before there is a branch. */
  head: z.string().nullable(),
  /** The branch that it would land in. Null where HEAD is detached. */
  base: z.string().nullable(),
  state: z.enum(['empty', 'unlanded', 'landed']),
  /** How many commits of the base it lacks. */
  behind: z.number().int(),
  pullRequest: pullRequestSchema.nullable(),
  /** The pull request has all of the work, although its commits have other ids. */
  isPushed: z.boolean(),
  /** The branch of the open pull request, if others have pushed commits there that the work lacks. */
  remoteAhead: z.string().nullable(),
  /** The remote's base branch, if the open pull request has all the work and conflicts with it. */
  conflictsWith: z.string().nullable(),
})
export type Delivery = z.infer<typeof deliverySchema>
