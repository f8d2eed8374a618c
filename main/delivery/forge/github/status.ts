import { z } from 'zod'
import { text } from '../answers'
import type { Status } from '../forge'
import { allPages, connection, nodes, PAGE_INFO, type GitHubApi } from './api'
import { CHECK_FIELDS, checkSchema, currentChecks } from './checks'
import { COMMENT_FIELDS, commentSchema, toRemarks, type Comment } from './comments'

/** `gh pr view` has neither the threads of a review nor the event that started a check. */
const QUERY = `query WavedeckPullRequest(
  $owner: String!, $name: String!, $number: Int!,
  $checks: String, $reviews: String, $comments: String, $threads: String
) {
  repository(owner: $owner, name: $name) {
    viewerPermission
    pullRequest(number: $number) {
      number url title state isDraft baseRefName headRefOid reviewDecision mergeable
      commits(last: 1) { nodes { commit { statusCheckRollup {
        contexts(first: 100, after: $checks) { nodes { ${CHECK_FIELDS} } ${PAGE_INFO} }
      } } } }
      reviews(first: 100, after: $reviews) {
        nodes { ${COMMENT_FIELDS} state authorCanPushToRepository } ${PAGE_INFO}
      }
      comments(first: 100, after: $comments) { nodes { ${COMMENT_FIELDS} } ${PAGE_INFO} }
      reviewThreads(first: 100, after: $threads) {
        nodes {
          isResolved path line diffSide
          comments(last: 100) {
            nodes { ${COMMENT_FIELDS} fullDatabaseId pullRequestReview { state } }
          }
        }
        ${PAGE_INFO}
      }
    }
  }
}`

const threadSchema = z.object({
  isResolved: z.boolean(),
  path: z.string(),
  line: z.number().nullable(),
  diffSide: z.string(),
  comments: z.object({
    nodes: nodes(
      commentSchema.extend({
        fullDatabaseId: text,
        pullRequestReview: z.object({ state: z.string() }).nullable(),
      }),
    ),
  }),
})

const rollupSchema = z.object({ contexts: connection(checkSchema) }).nullable()

const answerSchema = z.object({
  viewerPermission: text,
  pullRequest: z.object({
    number: z.number(),
    url: z.string(),
    title: z.string(),
    state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
    isDraft: z.boolean(),
    baseRefName: z.string(),
    headRefOid: z.string(),
    reviewDecision: text,
    mergeable: text,
    commits: z.object({
      nodes: nodes(z.object({ commit: z.object({ statusCheckRollup: rollupSchema }) })),
    }),
    reviews: connection(
      commentSchema.extend({ state: z.string(), authorCanPushToRepository: z.boolean() }),
    ),
    comments: connection(commentSchema),
    reviewThreads: connection(threadSchema),
  }),
})
type Page = z.infer<typeof answerSchema>['pullRequest']

const STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const
const DECISIONS: Record<string, Status['decision']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes_requested',
}

const checksOn = (page: Page) => page.commits.nodes[0]?.commit.statusCheckRollup?.contexts

export async function readStatus(api: GitHubApi, path: string, number: number): Promise<Status> {
  const answers = await allPages(
    (cursors) => api.query(path, QUERY, { ...cursors, number }, answerSchema),
    ({ pullRequest: page }) => ({
      checks: checksOn(page),
      reviews: page.reviews,
      comments: page.comments,
      threads: page.reviewThreads,
    }),
  )
  const [{ viewerPermission, pullRequest }] = answers
  const pages = answers.map((answer) => answer.pullRequest)
  return {
    number,
    url: pullRequest.url,
    title: pullRequest.title,
    state: STATES[pullRequest.state],
    isDraft: pullRequest.isDraft,
    base: pullRequest.baseRefName,
    head: pullRequest.headRefOid,
    hasConflicts: pullRequest.mergeable === 'CONFLICTING',
    decision: DECISIONS[pullRequest.reviewDecision] ?? null,
    checks: currentChecks(pages.flatMap((page) => checksOn(page)?.nodes ?? [])),
    remarks: await toRemarks(api, { path, viewerPermission }, pages.flatMap(commentsOn)),
  }
}

function commentsOn({ reviews, comments, reviewThreads }: Page): Comment[] {
  // A pending review is the user's own, and is not submitted yet.
  const inReview = (comment: Comment, state: string | undefined): Comment[] => {
    if (state === 'PENDING') return []
    return [state === 'DISMISSED' ? { ...comment, ended: 'dismissed' } : comment]
  }
  const onLines = reviewThreads.nodes.flatMap(({ isResolved, path, line, diffSide, comments }) =>
    comments.nodes.flatMap((comment) =>
      inReview(
        {
          ...comment,
          id: comment.fullDatabaseId || comment.id,
          ended: isResolved ? 'resolved' : undefined,
          path,
          // A removed line has its number in the base, where no task wrote it.
          line: diffSide === 'RIGHT' ? line : null,
        },
        comment.pullRequestReview?.state,
      ),
    ),
  )
  return [
    ...reviews.nodes.flatMap((review) => inReview(review, review.state)),
    ...comments.nodes,
    ...onLines,
  ]
}
