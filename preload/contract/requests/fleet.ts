import { z } from 'zod'
import { dialogAnswerSchema } from '../dialog'
import { imageSchema, snapshotSchema, storageSchema, trashEntrySchema } from '../fleet'
import { issueNamesSchema, selectionSchema } from '../issues'
import { messageSchema } from '../message'
import { problemSchema } from '../problem'
import { consentItemSchema } from '../project'
import { entrantsSchema, suppliedTestSchema } from '../second-opinions'
import { done, inProject, note, onTask } from './addresses'

const prompt = z.string().trim().min(1).max(500_000)
const images = z.array(imageSchema).max(10).optional()
const name = z.string().min(1).max(500)
const choices = {
  agent: name.optional(),
  profile: name.optional(),
  /** In place of `gate.sealed_tests`. */
  sealedTests: z.boolean().optional(),
  /** Several candidates, of which the user picks one. */
  bestOf: entrantsSchema.optional(),
}
const place = z.object({ change: z.string(), task: z.string() })

/** Agents outside a plan, and what works on any agent. */
export const fleetRequests = {
  /** What `agent.spawn` can be given. */
  'agent.choices': {
    params: inProject,
    result: z.object({
      /** Most recently changed first, without Wavedeck's own task branches. */
      branches: z.array(z.string()),
      currentBranch: z.string().nullable(),
      /** The user's own linked worktrees. */
      worktrees: z.array(z.object({ folder: z.string(), branch: z.string() })),
      agents: z.array(z.string()),
      /** The agents that can give a verdict. */
      reviewers: z.array(z.string()),
      defaultAgent: z.string(),
      profiles: z.array(z.string()),
      /** Some models of each agent that takes one. Any other may be named too. */
      models: z.record(z.string(), z.array(z.string())),
      /** The agents that have a plan mode. */
      planners: z.array(z.string()),
    }),
  },
  /** As `consent.list`, for an agent that is yet to be spawned. */
  'agent.consent': {
    params: inProject.extend(choices),
    result: z.array(consentItemSchema.extend({ approved: z.boolean() })),
  },
  /** Answers once the worktree exists. Over the limit, the agent then waits for a slot. */
  'agent.spawn': {
    params: inProject.extend({
      /** It may be left out where there are issues. */
      prompt: prompt.optional(),
      issues: issueNamesSchema.optional(),
      selection: selectionSchema.optional(),
      images,
      ...choices,
      name: name.optional(),
      /** Sealed tests of the user's own, for which no agent is started. */
      sealedFiles: z.array(suppliedTestSchema).max(200).optional(),
      /** In place of the one that the profile or `agents.models` names. */
      model: z.string().trim().min(1).max(500).optional(),
      /** It starts in plan mode, and waits for the user to approve its plan. */
      plan: z.boolean().optional(),
      /** Where its branch starts. By default, at the user's HEAD. */
      base: name.optional(),
      /** A branch to work on, which is created if it does not exist. */
      branch: name.optional(),
      /** A linked worktree of the user's to work in. */
      worktree: z.string().min(1).optional(),
      /** The folder of the project that the user asked from, such as `apps/web`. */
      folder: z.string().max(4096).optional(),
      /** Another spawned agent, whose work and last words it starts from. */
      continueFrom: name.optional(),
      /** Starts it although a check fails on its base. */
      despiteFailingChecks: z.boolean().optional(),
      /** Takes the next free slot. */
      urgent: z.boolean().optional(),
    }),
    result: z.object({
      id: z.string(),
      change: z.string(),
      branch: z.string(),
      /** Of issues that others are working on already. */
      warnings: z.array(problemSchema),
      /** Null for a best-of-N, whose candidates each have their own. */
      worktree: z.string().nullable(),
    }),
  },

  /** Gives a queued task the next free slot. */
  'task.hurry': { params: onTask, result: done },
  /** As `task.stop`, but answers once every process has ended. `force` gives them no time to tidy up. */
  'task.kill': { params: onTask.extend({ force: z.boolean() }), result: done },
  /**
   * A follow-up. It answers a question asked in prose, waits for a busy agent's turn to end, and
   * starts an agent that has ended again, in its conversation.
   */
  'task.message': {
    params: onTask.extend({ text: prompt, images }),
    result: z.object({ delivery: z.enum(['queued', 'restarted']) }),
  },
  /** Stops a task's agent, and starts another in its worktree, with a summary of the work so far. */
  'task.handOver': { params: onTask.extend({ agent: name, note }), result: done },
  /** Takes back a follow-up that is still in `followUps`. */
  'task.withdraw': { params: onTask.extend({ followUp: z.string() }), result: done },
  /** Refused if that dialog is no longer open. */
  'task.answer': {
    params: onTask.extend({ dialog: z.string(), answer: dialogAnswerSchema }),
    result: done,
  },
  /** Sets the agent's question aside, and has the gate judge its work as it is. */
  'task.checkNow': { params: onTask, result: done },
  /** Opens the tab of a task that has run, with the output that was kept of it. */
  'task.terminal': { params: onTask, result: z.object({ terminal: z.string() }) },
  /** Runs `worktree.run` on the task's port, in a tab of kind `server`. Answers once the port does. */
  'task.serve': { params: onTask, result: z.object({ terminal: z.string(), url: z.string() }) },

  /** Pauses or resumes every agent of the project. */
  'fleet.pause': { params: inProject.extend({ paused: z.boolean() }), result: done },
  /** Ends every agent, and answers when they are gone. Their work stays. */
  'fleet.stop': { params: inProject, result: done },
  /** Starts again, each in its conversation, the agents that a crash or a reboot cut short. */
  'fleet.recover': {
    params: inProject,
    result: z.object({
      resumed: z.array(place),
      failed: z.array(place.extend({ problems: z.array(problemSchema) })),
    }),
  },
  'permission.allow': { params: inProject.extend({ rule: z.string().max(4000) }), result: done },
  'permission.revoke': { params: inProject.extend({ rule: z.string() }), result: done },

  /** Oldest first. */
  'snapshot.list': { params: onTask, result: z.array(snapshotSchema) },
  /** Stops the task, saves a snapshot of how it stands, and puts its files and branch back. */
  'snapshot.rewind': { params: onTask.extend({ snapshot: z.number().int() }), result: done },
  /** Moves a worktree to the trash. Refused for a task that is under way. */
  'task.remove': { params: onTask, result: done },
  /** The same for work that is merged, or with `all` for everything that is not under way. */
  'cleanup.run': {
    params: inProject.extend({
      all: z.boolean(),
      only: z.array(place).optional(),
      dryRun: z.boolean().optional(),
      /** Also deletes the agents' pushed branches. */
      deleteRemote: z.boolean().optional(),
    }),
    result: z.object({
      removed: z.array(place.extend({ worktree: z.string(), branch: z.string() })),
      kept: z.array(place.extend({ why: messageSchema })),
      /** Why a removed agent's pushed branch stays. */
      warnings: z.array(problemSchema),
    }),
  },
  /** Newest first. */
  'trash.list': { params: inProject, result: z.array(trashEntrySchema) },
  'trash.restore': { params: onTask, result: z.object({ worktree: z.string() }) },
  /** Deletes an entry permanently. */
  'trash.delete': { params: onTask, result: done },
  /** Deletes now the logs, snapshots and trash that are past their retention. */
  'storage.tidy': { params: inProject, result: done },
  'storage.get': { params: inProject, result: storageSchema },
}
