import { z } from 'zod'

/** How many issues one agent or one change may start from. */
export const MAX_ISSUES = 50

/** An issue that some work resolves. */
export const linkedIssueSchema = z.object({
  /** Such as `acme/widgets`. */
  repository: z.string(),
  number: z.number().int(),
  title: z.string(),
  url: z.string(),
})
export type LinkedIssue = z.infer<typeof linkedIssueSchema>

export const listedIssueSchema = linkedIssueSchema.extend({
  labels: z.array(z.string()),
  milestone: z.string().nullable(),
})
export type ListedIssue = z.infer<typeof listedIssueSchema>

const word = z.string().trim().min(1).max(500)

/** Each is a number, `owner/name#12` or an address. */
export const issueNamesSchema = z.array(word).max(1000)

/** The milestone and labels that the issues were chosen by. They name the work. */
export const selectionSchema = z.string().trim().max(11_000)

/** The open issues that have all of the labels, are in the milestone, and match the search. */
export const issueFilterSchema = z.object({
  labels: z.array(word).max(20).optional(),
  milestone: word.optional(),
  search: word.optional(),
})
export type IssueFilter = z.infer<typeof issueFilterSchema>

export function selectionOf({ milestone, labels }: IssueFilter): string {
  return [milestone ?? [], labels ?? []].flat().join(' ')
}
