import { z } from 'zod'
import { linkedIssueSchema } from '#contract/issues'
import template from '../../resources/prompts/quoted-issues.md?raw'
import { fillTemplate } from '../system/text'

/** An issue as it was when the work began. `quotation` is a section of Markdown. */
export const quotedIssueSchema = linkedIssueSchema.extend({ quotation: z.string() })
export type QuotedIssue = z.infer<typeof quotedIssueSchema>

/** The quotations, after the words that tell an agent how to take them. */
export function describeIssues(issues: QuotedIssue[]): string {
  const quoted = issues.map(({ quotation }) => quotation).join('\n\n')
  return fillTemplate(template, { issues: quoted }).trim()
}

/** What a name is made from, for work on these issues. */
export function topicOf(issues: QuotedIssue[]): string {
  const [first] = issues
  if (first && issues.length === 1) return `${first.number} ${first.title}`
  return `issues ${issues.map(({ number }) => number).join(' ')}`
}
