import { z } from 'zod'
import { appViewSchema, inViewSchema, outcomeSchema, preferencesSchema } from './app'
import { checkRunSchema } from './evidence'
import { diagnosisSchema } from './fleet'
import { nativeMenuSchema } from './menu'
import { pickSchema } from './preview'
import { changeViewSchema, consentItemSchema, projectViewSchema } from './project'
import { done, inProject, note, onChange, onTask } from './requests/addresses'
import { changeFileRequests } from './requests/change-file'
import { deliveryRequests } from './requests/delivery'
import { fleetRequests } from './requests/fleet'
import { secondOpinionRequests } from './requests/second-opinion'
import { settingsRequests } from './requests/settings'
import { summaryRequests } from './requests/summary'
import { setupRequests, workflowRequests } from './requests/workflow'
import { changeScoreSchema } from './score'
import { timelineSchema } from './timeline'

const nothing = z.object({})
const onTerminal = inProject.extend({ terminal: z.string() })
const runId = z.string().regex(/^[\w-]+$/)

const projectStateSchema = z.object({
  project: projectViewSchema,
  changes: z.array(changeViewSchema),
  agents: z.array(changeViewSchema),
})

/** Answered by the host that shows the window. */
export const hostRequests = {
  'app.get': { params: nothing, result: appViewSchema },
  'preferences.set': { params: preferencesSchema.partial(), result: done },
  /** Asks for a folder with the system's dialog. Desktop only; null when cancelled. */
  'folder.choose': { params: nothing, result: z.string().nullable() },
  /** Opens the repository that holds `folder`, and brings it to the front. `movedFrom` is then forgotten. */
  'project.open': {
    params: z.object({ folder: z.string().min(1), movedFrom: z.string().optional() }),
    result: inProject,
  },
  /** What to show while `project.get` waits for the login shell. Null if it no longer does. */
  'project.peek': { params: inProject, result: projectStateSchema.nullable() },
  'project.activate': { params: z.object({ project: z.string().nullable() }), result: done },
  /** Takes the project out of the window. Its agents go on. */
  'project.close': { params: inProject, result: done },
  'recent.forget': { params: inProject, result: done },
  /** Makes a new demo project and opens it. */
  'demo.open': { params: nothing, result: inProject },
  /** What the user is looking at needs no notification. */
  'view.set': { params: z.object({ inView: inViewSchema }), result: done },
  'reveal.done': { params: nothing, result: done },
  /** Desktop only, like the next. */
  'menu.set': { params: nativeMenuSchema, result: done },
  /** Makes `wavedeck` a command that runs on this app, and says how that went. */
  'command.install': { params: nothing, result: outcomeSchema },
  /** Desktop only. Answers once the user has clicked an element of the preview, or with null has given up. */
  'preview.pick': { params: nothing, result: pickSchema.nullable() },
  'preview.cancelPick': { params: nothing, result: done },
  /** Looks at Git, the agents' programs, `gh` and `glab`. */
  'doctor.run': { params: nothing, result: z.array(diagnosisSchema) },
}

/** Answered by the engine of the project that they name. */
export const engineRequests = {
  ...setupRequests,
  ...workflowRequests,
  ...changeFileRequests,
  ...settingsRequests,
  ...fleetRequests,
  ...secondOpinionRequests,
  ...deliveryRequests,
  ...summaryRequests,

  'project.get': {
    params: inProject.extend({
      /** For a client that shows no problems of the repository, or starts a run next, which looks for them. */
      skipInspection: z.boolean().optional(),
      /** Adds the archived changes whose work has yet to land, which takes Git a while to find. */
      withArchived: z.boolean().optional(),
    }),
    result: projectStateSchema,
  },

  /** Puts a task in a wave, ahead of the task `before` or else last. Refused if it breaks a dependency. */
  'plan.move': {
    params: onTask.extend({
      wave: z.number().int().min(0).max(9999),
      before: z.string().nullable(),
    }),
    result: done,
  },
  'plan.undo': { params: onChange, result: done },
  'plan.redo': { params: onChange, result: done },
  /** Gives up the next undo or redo, so that one which is refused does not block those after it. */
  'plan.skip': { params: onChange.extend({ step: z.enum(['undo', 'redo']) }), result: done },

  /** What running the change would execute or permit, and whether each part is approved. */
  'consent.list': {
    params: onChange,
    result: z.array(consentItemSchema.extend({ approved: z.boolean() })),
  },
  'consent.grant': {
    params: inProject.extend({ items: z.array(consentItemSchema) }),
    result: done,
  },

  /** Runs every unfinished task, and resumes a paused run. `started` is false if one was under way. */
  'run.start': {
    params: onChange.extend({
      maxConcurrent: z.number().int().min(1).max(50).optional(),
      /** Each task's working time, in place of its profile's. */
      timeoutMs: z.number().int().positive().optional(),
      lock: z.boolean().optional(),
      forceUnlock: z.array(z.string()).optional(),
      skipLocked: z.boolean().optional(),
      /** Starts agents although a check fails on the change branch. Their work must still pass it. */
      despiteFailingChecks: z.boolean().optional(),
      /** Completed tasks to run again, if no run is under way. */
      redo: z.array(z.string()).optional(),
    }),
    result: z.object({ started: z.boolean() }),
  },
  'run.pause': { params: onChange, result: done },
  /** Ends the run's pause, and starts nothing that it did not mean to start before. */
  'run.resume': { params: onChange, result: done },
  /** Ends the agents. Their work stays, and the next run continues from it. */
  'run.stop': { params: onChange, result: done },
  /** Answers once the change is no longer running. */
  'run.wait': { params: onChange, result: changeViewSchema },
  /** Where the change's time went, up to now. */
  'timeline.get': { params: onChange, result: timelineSchema },

  /** Takes a task's lock from its holder, who is stopped, and runs the task here. */
  'lock.take': { params: onTask, result: done },
  /** Fetches the locks and results of other machines. A run does this by itself. */
  'lock.refresh': { params: onChange, result: done },

  /** Runs one task that is not under way, ahead of its wave if its dependencies are merged. */
  'task.run': { params: onTask, result: done },
  'task.pause': { params: onTask, result: done },
  /** Ends a pause, hands back a task that the user took over, grants a budget again, or tells a waiting agent to go on. */
  'task.resume': { params: onTask, result: done },
  'task.stop': { params: onTask, result: done },
  /** Sends a task that has a worktree back to its agent, with a note that may be empty. */
  'task.rework': { params: onTask.extend({ note }), result: done },
  /** Merges an unmerged task's work as it is, and records that as an override. */
  'task.accept': { params: onTask.extend({ why: note.trim().min(1) }), result: done },

  /** Like `task.accept`, but sets only the supervisor aside: the checks and the score must still pass. */
  'task.overrule': { params: onTask.extend({ why: note.trim().min(1) }), result: done },

  /** Waives the doubts that are named, and nothing else. Once none is open, the work goes through the gate again. */
  'task.approve': {
    params: onTask.extend({ doubts: z.array(z.string()).min(1), why: note }),
    result: done,
  },
  /** Runs a set-up and checks on a clean checkout of HEAD. With no `checks`, those that are in force. */
  'checks.try': {
    params: inProject.extend({
      checks: z.record(z.string(), z.string()).optional(),
      setup: z.string().nullable().optional(),
    }),
    result: z.array(
      checkRunSchema.extend({ output: z.string(), failingTests: z.array(z.string()) }),
    ),
  },
  /** Writes `supervisor.enabled` to the configuration. Tasks under way follow at once. */
  'supervisor.set': { params: inProject.extend({ enabled: z.boolean() }), result: done },
  /** Turns the supervisor on or off for one task. Null makes it follow the project's setting. */
  'supervisor.setForTask': {
    params: onTask.extend({ enabled: z.boolean().nullable() }),
    result: done,
  },

  /** Scores a change, and writes its `checklist-result.md`. */
  'change.score': {
    params: onChange.extend({
      threshold: z.number().min(0).max(100).optional(),
      /** Every item counts the same, as before cc-spec 1.3. */
      isFlat: z.boolean().optional(),
    }),
    result: changeScoreSchema,
  },
  /** Runs a check again, on a clean checkout of the commit that it ran on. Answers when it has ended. */
  'check.rerun': { params: onTask.extend({ run: runId }), result: checkRunSchema },
  /** Adds tests to `gate.known_failures`. */
  'checks.acceptFailures': {
    params: inProject.extend({ tests: z.array(z.string().min(1)).min(1) }),
    result: done,
  },
  /** With no task, a run of `failingOnBase`. */
  'check.log': {
    params: onChange.extend({ task: z.string().nullable(), run: runId }),
    result: z.object({ text: z.string(), truncated: z.boolean() }),
  },

  /** Opens a shell in a task's worktree, or with no task in the user's checkout. */
  'shell.open': {
    params: inProject.extend({ at: z.object({ change: z.string(), task: z.string() }).nullable() }),
    result: z.object({ terminal: z.string() }),
  },
  /** Starts `terminal.snapshot` and then `terminal.data` events, for this client alone. */
  'terminal.attach': { params: onTerminal, result: done },
  'terminal.detach': { params: onTerminal, result: done },
  /** Reports that output up to `offset` is drawn. A viewer that falls behind gets a new snapshot. */
  'terminal.ack': { params: onTerminal.extend({ offset: z.number().int().min(0) }), result: done },
  'terminal.input': {
    params: onTerminal.extend({ data: z.string().max(1_000_000) }),
    result: done,
  },
  /**
   * The viewer that asked last owns the size; the others get a snapshot of that size. What an agent
   * that has ended drew keeps its width, so the answer may be another size. Null if the tab is gone.
   */
  'terminal.resize': {
    params: onTerminal.extend({
      cols: z.number().int().min(2).max(1000),
      rows: z.number().int().min(1).max(500),
    }),
    result: z.object({ cols: z.number(), rows: z.number() }).nullable(),
  },
  /** Ends a shell, or removes the tab of a task that is not under way. */
  'terminal.close': { params: onTerminal, result: done },
}

export const requests = { ...hostRequests, ...engineRequests }

export type HostMethod = keyof typeof hostRequests
export type EngineMethod = keyof typeof engineRequests
export type Method = keyof typeof requests
export type Params<M extends Method> = z.infer<(typeof requests)[M]['params']>
export type Result<M extends Method> = z.infer<(typeof requests)[M]['result']>
