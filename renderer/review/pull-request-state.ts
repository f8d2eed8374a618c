import {
  CircleCheck,
  CircleDashed,
  CircleSlash,
  CircleX,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  MessageSquare,
  TriangleAlert,
} from 'lucide-react'
import type { PullRequest } from '#contract/delivery'

export const looks = {
  merged: { icon: GitMerge, tone: 'good' },
  closed: { icon: GitPullRequestClosed, tone: undefined },
  conflicts: { icon: TriangleAlert, tone: 'bad' },
  failed: { icon: CircleX, tone: 'bad' },
  changes_requested: { icon: MessageSquare, tone: 'attention' },
  pending: { icon: CircleDashed, tone: undefined },
  cancelled: { icon: CircleSlash, tone: 'attention' },
  approved: { icon: CircleCheck, tone: 'good' },
  passed: { icon: CircleCheck, tone: 'good' },
  draft: { icon: GitPullRequestDraft, tone: undefined },
  open: { icon: GitPullRequest, tone: undefined },
}

/** As its forge writes it. On GitLab, `#1` is an issue. */
export function numberOf({ forge, number }: PullRequest): string {
  return `${forge === 'gitlab' ? '!' : '#'}${number}`
}

/** The most important fact about the pull request, for its badge. */
export function headline(pullRequest: PullRequest): keyof typeof looks {
  const { state, ci, decision, isDraft, hasConflicts } = pullRequest
  if (state !== 'open') return state
  if (hasConflicts) return 'conflicts'
  if (ci === 'failed') return ci
  if (decision === 'changes_requested') return decision
  if (ci === 'pending' || ci === 'cancelled') return ci
  if (decision) return decision
  if (ci === 'passed') return ci
  return isDraft ? 'draft' : 'open'
}
