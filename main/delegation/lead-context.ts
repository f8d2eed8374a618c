import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { Review } from '#contract/review'
import executorPrompt from '../../resources/prompts/lead/executor-start.md?raw'
import { NO_ADVICE } from '../agents/adapter'
import type { CheckRunner } from '../gate/check-runner'
import { requestReview } from '../gate/supervisor/review'
import type { ReviewInput } from '../gate/supervisor/review-input'
import { reviewRequestFor, type ReviewSite } from '../gate/supervisor/review-request'
import { readPatch, type CommitRange } from '../git/changed-files'
import type { Profile } from '../specs/config/keys/profiles'
import { writeFileAtomic } from '../system/files'
import { reason } from '../system/reason'
import { fillTemplate } from '../system/text'
import { isClaude, type Agent } from '../tasks/assignment'
import type { ProjectSettings } from '../tasks/project-settings'
import type { Terminal } from '../terminal/terminal'
import type { TerminalRegistry } from '../terminal/terminal-registry'
import type { JobWorktree } from '../worktrees/job-worktree'
import { makePrivateFolder, PRIVATE_FOLDER } from '../worktrees/private-folder'
import type { Board } from './board'
import type { RequestStatus } from './request-status'

/** What a lead works with. Its executor, its commands and its reviewers run in `processes`. */
export interface LeadHost extends ReviewSite {
  settings: ProjectSettings
  checks: CheckRunner
  terminals: TerminalRegistry
  board: Board
  worktree: JobWorktree
  profile: Profile
  /** What is hidden from the lead, and so from its executor too. */
  unreadable: string[]
  /** Waits out a pause, and whatever holds the run. */
  checkpoint(signal: AbortSignal): Promise<unknown>
  /** A request may have changed files. */
  onActivity(): void
}

/** What a lead's requests share. */
export interface LeadContext extends LeadHost {
  requestStatus: RequestStatus
  /** Each executor's conversation, by its name, so that it remembers the earlier requests. */
  conversations: Map<string, string>
}

/** Has a reviewer judge a diff against a goal. It is advice to the lead: the gate still comes after. */
export async function secondOpinion(
  context: LeadContext,
  reviewer: Agent,
  { goal, range, claim }: { goal: string; range: CommitRange; claim: string },
  signal: AbortSignal,
): Promise<Review> {
  const { job, checkout, requestStatus } = context
  const { task } = job
  const reviewing = {
    state: 'running',
    reason: reason('delegating', { agent: reviewer.name, what: msg('reason.aReview') }),
  } as const
  requestStatus.show(reviewing)
  const input: ReviewInput = {
    subject: 'work',
    task: { id: task.id, name: task.name, description: goal },
    documents: [],
    planning: null,
    earlierFeedback: [],
    commit: range.head,
    round: 1,
    diff: await readPatch(checkout, range),
    checks: [],
    logFolder: '',
    flags: [],
    lastMessage: claim,
  }
  const onPause = (reason: Reason | undefined) =>
    requestStatus.show(reason ? { state: 'paused', reason } : reviewing)
  const request = reviewRequestFor(reviewer, context, onPause, signal)
  return requestReview(
    { ...request, input, folder: `${request.folder}-for-lead`, conversation: null },
    signal,
  )
}

const REQUEST_FILE = 'request.md'

/** The tab in which a lead's executor and commands can be watched. */
export function executorTerminal({ terminals, job }: LeadContext): Terminal {
  const label = { kind: 'executor', ...job.address } as const
  return (terminals.findLabelled(label) ?? terminals.open(label)).terminal
}

/** Gives an executor a brief, in the lead's worktree, and gives what it said when its turn ended. */
export async function runExecutor(
  context: LeadContext,
  agent: Agent,
  brief: string,
  signal: AbortSignal,
): Promise<string> {
  const { job, launcher, checkout, requestStatus, conversations } = context
  await launcher.check(agent, checkout)

  const taskFile = path.join(makePrivateFolder(checkout.folder), REQUEST_FILE)
  const stateFolder = job.executorFolder
  writeFileAtomic(taskFile, brief)
  fs.mkdirSync(stateFolder, { recursive: true })

  const prompt = fillTemplate(executorPrompt, {
    taskFile,
    shortPath: `${PRIVATE_FOLDER}/${REQUEST_FILE}`,
  })
  let starts = 0
  const runner = launcher.start({
    agent,
    config: context.settings.config,
    terminal: executorTerminal(context),
    tree: context.processes,
    cwd: checkout.folder,
    environment: checkout.environment,
    // The executor may edit, since the request was approved. It runs no commands: Wavedeck runs
    // those, after checking the user's rules.
    profile: isClaude(agent)
      ? { ...context.profile, permissionMode: 'acceptEdits', allow: [] }
      : { ...context.profile, permissionMode: 'dontAsk', allow: ['Edit'] },
    // Other agents would read these rules as permission to run commands.
    usesProjectRules: isClaude(agent),
    conversation: conversations.get(agent.name) ?? null,
    open: () => ({ prompt, start: ++starts }),
    taskFile,
    stateFolder,
    unreadable: context.unreadable,
    advisor: NO_ADVICE,
    onUsage: (usage) => job.dispatch({ type: 'spent', by: 'agent', usage }),
  })

  requestStatus.follow(runner)
  try {
    return (await runner.nextTurn(signal)).message
  } finally {
    if (runner.conversation) conversations.set(agent.name, runner.conversation)
    await runner.end()
    requestStatus.follow(undefined)
  }
}
