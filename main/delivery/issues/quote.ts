import { scanLines } from '../../specs/plan/markdown/lines'
import { withoutEscapeCodes } from '../../system/escape-codes'
import { fenced, oneLine, plainText, startOf } from '../../system/text'
import type { QuotedIssue } from '../../tasks/issues'
import type { Issue } from '../forge/forge'
import { withoutClosing } from './closing'
import { referenceTo } from './names'

const ROOM = { body: 20_000, comment: 4000, comments: 12_000 }

/** Unicode's tags and direction overrides, which a model reads and a person does not see. */
const UNSEEN = /[\u{e0000}-\u{e007f}\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]/gu

/** What the issue's page shows. A comment in its Markdown is a template's hint, or is meant for the agent alone. */
export function visibleText(text: string): string {
  // The first line keeps a rule at the top from being taken for front matter.
  const { lines } = scanLines(`\n${plainText(withoutEscapeCodes(text)).replace(UNSEEN, '')}`)
  return lines
    .map(({ fenced: isCode, raw, content }) => (isCode ? raw : content.trimEnd()))
    .join('\n')
    .replace(/^\n+|\n(?=\n\n)/g, '')
    .trimEnd()
}

/** A section of Markdown, in which all that other people wrote is inside code blocks. */
export function quoteIssue(issue: Issue, hideSecrets: (text: string) => string): QuotedIssue {
  const { repository, number, url, author } = issue
  const clean = (text: string, room: number) => {
    const whole = hideSecrets(visibleText(text))
    return whole.length > room ? `${startOf(whole, room)}\n[The rest is left out.]` : whole
  }
  const title = oneLine(hideSecrets(plainText(issue.title).replace(UNSEEN, '')))
  const labels = issue.labels.map((label) => oneLine(label.replace(UNSEEN, ''))).join(', ')
  const facts = [`Title: ${title}`, author && `By: ${author}`, labels && `Labels: ${labels}`]
  const parts = [
    `## [${referenceTo(issue)}](${url})`,
    fenced(`${facts.filter(Boolean).join('\n')}\n\n${clean(issue.body, ROOM.body)}`),
  ]

  // The reporter's comments are kept even if they are an outsider: the issue's body already quotes
  // them, and they often add what was missing.
  const heard = issue.comments.filter(
    (comment) =>
      comment.withheld === null || (comment.withheld === 'outsider' && comment.author === author),
  )
  // The latest words are most likely to stand.
  const comments: string[] = []
  let room = ROOM.comments
  for (const comment of heard.toReversed()) {
    const text = clean(comment.text, ROOM.comment)
    room -= text.length
    if (room < 0) break
    comments.unshift(fenced(`Comment by: ${comment.author}\n\n${text}`))
  }
  const leftOut = issue.comments.length - comments.length
  if (leftOut > 0) comments.push(`Comments that are left out: ${leftOut}.`)

  const quotation = [...parts, ...comments].join('\n\n')
  // A title becomes a commit's subject.
  return { repository, number, url, title: withoutClosing(title), quotation }
}
