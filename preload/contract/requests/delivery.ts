import { z } from 'zod'
import {
  commentSchema,
  deliverySchema,
  diffSchema,
  linesSchema,
  objectIdSchema,
  pullRequestSchema,
} from '../delivery'
import { checkRunSchema } from '../evidence'
import { issueFilterSchema, listedIssueSchema } from '../issues'
import { messageSchema } from '../message'
import { problemSchema } from '../problem'
import { done, inProject, note, onChange } from './addresses'

/** One task's work, or with no task the whole change's. */
const onWork = onChange.extend({ task: z.string().nullable() })
const words = note.trim().min(1)
const name = z.string().trim().min(1).max(250)
const told = z.object({ tasks: z.array(z.string()), count: z.number().int() })

/** With neither, each task becomes one commit. */
const history = { squash: z.boolean().optional(), merge: z.boolean().optional() }

const proposal = onChange.extend({
  title: name.optional(),
  base: name.optional(),
  /** In place of `pr.remote` and `pr.push_remote`. After a push they are remembered for this work. */
  remote: name.optional(),
  pushRemote: name.optional(),
})

/** Reviewing finished work, and getting it into the user's branch or a pull request. */
export const deliveryRequests = {
  'diff.get': {
    params: onWork.extend({ sinceReview: z.boolean().optional() }),
    result: diffSchema,
  },
  /** The hunks between two versions of a file, and the old text for the lines between them. */
  'diff.file': {
    params: inProject.extend({ old: objectIdSchema.nullable(), new: objectIdSchema.nullable() }),
    result: z.object({ hunks: z.string(), oldText: z.string() }),
  },
  /** Opens a file of the diff. An editor that needs a terminal gets a tab, unless the client has its own to run `command` in. */
  'editor.open': {
    params: onWork.extend({
      path: z.string(),
      line: z.number().int().min(1).optional(),
      hasTerminal: z.boolean().optional(),
    }),
    result: z.object({
      file: z.string(),
      terminal: z.string().optional(),
      command: z.array(z.string()).optional(),
    }),
  },

  /** `blob` is the version that was looked at, so a file that changed meanwhile stays unviewed. */
  'review.viewed': {
    params: onWork.extend({
      files: z.array(z.object({ path: z.string(), blob: objectIdSchema.nullable() })),
      isViewed: z.boolean(),
    }),
    result: done,
  },
  /** Saves a comment. Nobody is told until `review.send`. */
  'review.comment': {
    params: onWork.extend({ ...linesSchema.shape, blob: objectIdSchema, text: words }),
    result: commentSchema,
  },
  'review.edit': { params: onChange.extend({ id: z.number().int(), text: words }), result: done },
  'review.delete': { params: onChange.extend({ id: z.number().int() }), result: done },
  /**
   * Gives each agent its unsent comments, if any, in one message, and ends the review. `seen` is
   * the head of the diff that was read, from which "since my last review" then counts.
   */
  'review.send': { params: onWork.extend({ seen: objectIdSchema.optional() }), result: told },

  /** Asks only Git. The pull request is as it was last read. */
  'delivery.get': { params: onChange, result: deliverySchema },
  /** Answers once the work is in the user's branch. */
  'delivery.land': {
    params: onChange.extend({
      ...history,
      message: words.optional(),
      into: name.optional(),
      /** Lands what there is, although not every task is completed. */
      unfinished: z.boolean().optional(),
      skipChecks: z.boolean().optional(),
    }),
    result: z.object({
      how: z.enum(['already', 'per_task', 'fast_forward', 'merge', 'squash']),
      branch: z.string(),
      into: z.string(),
      commit: z.string(),
      /** Those that had to be run, because nothing had passed them on this code before. */
      checks: z.array(checkRunSchema),
      /** What was proved of what has landed, and what was not, a sentence each. */
      verdict: z.array(messageSchema),
    }),
  },
  /** Merges the base into the work. With a `task`, that is now under way and finishes the job. */
  'delivery.sync': {
    params: onChange.extend({ from: name.optional() }),
    result: z.object({
      from: z.string(),
      wasCurrent: z.boolean(),
      conflicts: z.array(z.string()),
      /** The task that now runs to finish it. An agent that was stopped stays so, and any conflicts wait for it. */
      task: z.string().nullable(),
    }),
  },
  /** Ends the checks of this client's `delivery.land` or `delivery.sync`, which then moves nothing. */
  'delivery.cancel': { params: onChange, result: done },

  /** Open issues of `pr.remote`'s repository. */
  'issue.list': {
    params: inProject.extend(issueFilterSchema.shape),
    result: z.object({
      /** `takenBy` are the agents and changes that are working on one, or have an open pull request for it. */
      issues: z.array(listedIssueSchema.extend({ takenBy: z.array(messageSchema) })),
      hasMore: z.boolean(),
    }),
  },
  /** The open pull requests of the spawned agents that are not in the trash, or of those among `only`. */
  'pr.listOpen': {
    params: inProject.extend({
      only: z.array(z.object({ change: z.string(), task: z.string() })).optional(),
    }),
    result: z.array(z.object({ change: z.string(), task: z.string(), url: z.string() })),
  },

  /** A warning for each open pull request for the work's issues. There is none if `pr.open` would only update. */
  'pr.listDuplicates': { params: onChange, result: z.array(problemSchema) },
  /** What `pr.open` would write. It needs no network. */
  'pr.preview': {
    params: proposal,
    result: z.object({
      title: z.string(),
      body: z.string(),
      remote: z.string(),
      pushRemote: z.string(),
      /** All that the repository has. */
      remotes: z.array(z.string()),
      base: z.string().nullable(),
      isDraft: z.boolean(),
      /** The user's own commits that the push would publish, as far as is known here. */
      unpushed: z.number().int(),
    }),
  },
  /** Adds a fork of the repository of `remote` as a remote, and gives that one's name. */
  'pr.addFork': {
    params: onChange.extend({ address: z.string().max(2000), remote: name.optional() }),
    result: z.object({ name: z.string() }),
  },
  /** Pushes the branch, and opens its pull request or updates the one that is open. */
  'pr.open': {
    params: proposal.extend({
      draft: z.boolean().optional(),
      reviewers: z.array(name).max(50).optional(),
      labels: z.array(name).max(50).optional(),
      ...history,
      withUnpushed: z.boolean().optional(),
      unfinished: z.boolean().optional(),
      skipChecks: z.boolean().optional(),
    }),
    result: pullRequestSchema.extend({
      isNew: z.boolean(),
      /** What the checks gave on the commit that was pushed. */
      verdict: messageSchema,
    }),
  },
  /**
   * Reads the pull request again, unless that was done within `maxAgeMs`. The engine does not poll
   * it.
   */
  'pr.refresh': {
    params: onChange.extend({ maxAgeMs: z.number().min(0).optional() }),
    result: pullRequestSchema.nullable(),
  },
  /** Passes failed checks' logs and remarks to the agent. With neither named, all that are failing, or unsent and not withheld. */
  'pr.fix': {
    params: onChange.extend({
      checks: z.array(z.string()).optional(),
      remarks: z.array(z.string()).optional(),
      /** Also the live remarks of people who have no write access. */
      fromAnyone: z.boolean().optional(),
      /**
       * The task that receives feedback that concerns no file. By default, the one that was merged
       * last.
       */
      task: z.string().optional(),
    }),
    result: told.extend({
      /** How many withheld remarks are still unsent. */
      withheld: z.number().int(),
      /** The logs that could not be read. */
      warnings: z.array(problemSchema),
    }),
  },
}
