import type { Review } from '#contract/review'
import type { Dossier } from '../../gate/supervisor/dossier'
import { requestReview } from '../../gate/supervisor/review'
import { readPatch, type CommitRange } from '../../git/changed-files'
import { captureFiles } from '../../git/snapshot'
import type { Profile } from '../../specs/config'
import type { Task } from '../../specs/plan/model'
import { reason } from '../../system/reason'
import type { Agent } from '../cast'
import { reviewRequestFor } from '../review-request'
import type { TaskSite } from '../task-site'
import type { StandIn } from './stand-in'

/** What a lead's requests share. */
export interface LeadSite extends TaskSite {
  task: Task
  profile: Profile
  standIn: StandIn
  /** Each executor's conversation, by its name, so that it remembers the earlier requests. */
  conversations: Map<string, string>
}

/** The worktree's files as they stand, as a commit that no ref holds. */
export async function captureWorktree({ workspace }: LeadSite): Promise<string> {
  return (await captureFiles(workspace.checkout, workspace.record.copied)).commit
}

/** Has a reviewer judge a diff against a goal. It is advice to the lead: the gate still comes after. */
export async function secondOpinion(
  site: LeadSite,
  reviewer: Agent,
  { goal, range, claim }: { goal: string; range: CommitRange; claim: string },
  signal: AbortSignal,
): Promise<Review> {
  const { workspace, task, standIn, trees } = site
  const reviewing = {
    state: 'running',
    reason: reason('delegating', { agent: reviewer.name, what: 'a review' }),
  } as const
  standIn.show(reviewing)
  const dossier: Dossier = {
    subject: 'work',
    task: { id: task.id, name: task.name, description: goal },
    documents: [],
    planning: null,
    earlierFeedback: [],
    commit: range.head,
    round: 1,
    diff: await readPatch(workspace.checkout, range),
    checks: [],
    logFolder: '',
    flags: [],
    lastMessage: claim,
  }
  const request = reviewRequestFor(reviewer, {
    ...site,
    id: task.id,
    processes: trees.executor,
    signal,
    onPause: (reason) => standIn.show(reason ? { state: 'paused', reason } : reviewing),
  })
  return requestReview(
    { ...request, dossier, folder: `${request.folder}-for-lead`, conversation: null },
    signal,
  )
}
