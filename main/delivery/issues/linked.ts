import path from 'node:path'
import { scanLines } from '../../specs/plan/markdown/lines'
import { readTextFile } from '../../specs/text-file'
import { jobDocuments } from '../../tasks/documents'
import { kindOf, kindOfIssues, type IssueKind } from '../../tasks/issue-kind'
import type { JobGroup } from '../../tasks/job'
import { referenceTo } from './names'

/** The document of a change that quotes its issues, each under a heading that names it. */
export const ISSUES_FILE = 'issues.md'

const HEADING = /^ {0,3}##\s+\[?((?:[\w.-]+(?:\/[\w.-]+)+)?#\d+)\b/

export function referencesIn(document: string): string[] {
  const references = scanLines(document).lines.flatMap(
    ({ content }) => HEADING.exec(content)?.[1] ?? [],
  )
  return [...new Set(references)]
}

/** The issues that the work resolves, as `owner/name#12`. */
export function linkedReferences(root: string, { documentsFolder, issues }: JobGroup): string[] {
  return documentsFolder
    ? referencesIn(readIssuesFile(root, documentsFolder))
    : issues.map(referenceTo)
}

/** The kind of work that their labels name. */
export function linkedKind(
  root: string,
  { documentsFolder, issues }: JobGroup,
): IssueKind | undefined {
  return documentsFolder ? kindOf(readIssuesFile(root, documentsFolder)) : kindOfIssues(issues)
}

function readIssuesFile(root: string, documentsFolder: string): string {
  if (!jobDocuments(documentsFolder).includes(ISSUES_FILE)) return ''
  return readTextFile(root, path.join(documentsFolder, ISSUES_FILE))?.text ?? ''
}
