import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { Review } from '#contract/review'
import type { CheckRunner } from '../gate/check-runner'
import { requestReview } from '../gate/supervisor/review'
import type { ReviewInput } from '../gate/supervisor/review-input'
import { reviewRequestFor, type ReviewSite } from '../gate/supervisor/review-request'
import { readPatch, type CommitRange } from '../git/changed-files'
import type { Profile } from '../specs/config/keys/profiles'
import { reason } from '../system/reason'
import type { Agent } from '../tasks/assignment'
import type { ProjectSettings } from '../tasks/project-settings'
import type { TerminalRegistry } from '../terminal/terminal-registry'
import type { JobWorktree } from '../worktrees/job-worktree'
import type { Board } from './board'
import type { StandIn } from './stand-in'

/** What a lead works with. Its executor, its commands and its reviewers run in `processes`. */
export interface LeadHost extends ReviewSite {
  settings: ProjectSettings
  checks: CheckRunner
  terminals: TerminalRegistry
  board: Board
  worktree: JobWorktree
  profile: Profile
  /** Waits out a pause, and whatever holds the run. */
  checkpoint(signal: AbortSignal): Promise<unknown>
  /** A request may have changed files. */
  onActivity(): void
}

/** What a lead's requests share. */
export interface LeadSite extends LeadHost {
  standIn: StandIn
  /** Each executor's conversation, by its name, so that it remembers the earlier requests. */
  conversations: Map<string, string>
}

/** Has a reviewer judge a diff against a goal. It is advice to the lead: the gate still comes after. */
export async function secondOpinion(
  site: LeadSite,
  reviewer: Agent,
  { goal, range, claim }: { goal: string; range: CommitRange; claim: string },
  signal: AbortSignal,
): Promise<Review> {
  const { job, checkout, standIn } = site
  const { task } = job
  const reviewing = {
    state: 'running',
    reason: reason('delegating', { agent: reviewer.name, what: msg('reason.aReview') }),
  } as const
  standIn.show(reviewing)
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
    standIn.show(reason ? { state: 'paused', reason } : reviewing)
  const request = reviewRequestFor(reviewer, site, onPause, signal)
  return requestReview(
    { ...request, input, folder: `${request.folder}-for-lead`, conversation: null },
    signal,
  )
}
