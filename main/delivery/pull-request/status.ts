import { z } from 'zod'
import type { CiCheck, PullRequest, Remark } from '#contract/delivery'

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '')
const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? [])
const author = z.object({ login: text }).nullish()

/** A check run has a name and a conclusion. The older commit status has a context and a state. */
const checkSchema = z.object({
  name: text,
  workflowName: text,
  conclusion: text,
  detailsUrl: text,
  context: text,
  state: text,
  targetUrl: text,
  description: text,
})

export const statusSchema = z.object({
  number: z.number(),
  url: z.string(),
  title: z.string(),
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
  isDraft: z.boolean(),
  baseRefName: z.string(),
  headRefOid: z.string(),
  reviewDecision: text,
  statusCheckRollup: list(checkSchema),
  reviews: list(z.object({ id: text, author, body: text, submittedAt: text })),
  comments: list(z.object({ id: text, author, body: text, createdAt: text })),
})
export const STATUS_FIELDS = Object.keys(statusSchema.shape).join(',')

export const lineCommentSchema = z.object({
  id: z.number(),
  user: author,
  body: text,
  created_at: text,
  path: z.string(),
  line: z.number().nullish(),
})

type Status = z.infer<typeof statusSchema> & { lineComments: z.infer<typeof lineCommentSchema>[] }

const CHECK_STATES: Record<string, CiCheck['state']> = {
  '': 'pending',
  PENDING: 'pending',
  EXPECTED: 'pending',
  SUCCESS: 'passed',
  NEUTRAL: 'skipped',
  SKIPPED: 'skipped',
  STALE: 'skipped',
}
const STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const
const DECISIONS: Record<string, PullRequest['decision']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes_requested',
}

/** `earlier` tells which remarks have been passed on already. */
export function toPullRequest(status: Status, earlier: PullRequest | null): PullRequest {
  const checks = status.statusCheckRollup.map(toCheck)
  const has = (state: CiCheck['state']) => checks.some((check) => check.state === state)
  const sent = new Map(earlier?.remarks.map(({ id, sentAt }) => [id, sentAt]))
  return {
    number: status.number,
    url: status.url,
    title: status.title,
    state: STATES[status.state],
    isDraft: status.isDraft,
    base: status.baseRefName,
    head: status.headRefOid,
    decision: DECISIONS[status.reviewDecision] ?? null,
    ci: (['failed', 'pending', 'passed'] as const).find(has) ?? 'none',
    checks,
    remarks: remarksOf(status).map((remark) => ({
      ...remark,
      sentAt: sent.get(remark.id) ?? null,
    })),
    readAt: new Date().toISOString(),
  }
}

function toCheck(check: z.infer<typeof checkSchema>): CiCheck {
  return {
    name: [check.workflowName, check.name, check.context].filter(Boolean).join(' / '),
    // Whatever else it ended with, such as a timeout, it did not pass.
    state: CHECK_STATES[check.conclusion || check.state] ?? 'failed',
    url: check.detailsUrl || check.targetUrl,
    description: check.description,
  }
}

function remarksOf({ reviews, comments, lineComments }: Status): Omit<Remark, 'sentAt'>[] {
  const nowhere = { path: null, line: null }
  const all = [
    ...reviews.map((review) => ({ ...review, ...nowhere, at: review.submittedAt })),
    ...comments.map((comment) => ({ ...comment, ...nowhere, at: comment.createdAt })),
    ...lineComments.map((comment) => ({
      ...comment,
      author: comment.user,
      at: comment.created_at,
    })),
  ]
  // A review that is not submitted has no time, and a bare approval has no words.
  return all
    .filter(({ body, at }) => body.trim() !== '' && at !== '')
    .sort((a, b) => a.at.localeCompare(b.at))
    .map(({ id, author, body, at, path, line }) => {
      const login = author?.login ?? ''
      return {
        id: String(id || `${login}-${at}`),
        author: login,
        text: body,
        at,
        path,
        line: line ?? null,
      }
    })
}
