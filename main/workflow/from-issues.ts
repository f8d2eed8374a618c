import path from 'node:path'
import type { FileReport, Language } from '#contract/workflow'
import { ISSUES_FILE, referencesIn } from '../delivery/issues/linked'
import { referenceTo } from '../delivery/issues/names'
import { changeFolder, projectPath } from '../specs/paths'
import { inertMarkdown } from '../system/text'
import { describeIssues, type QuotedIssue } from '../tasks/issues'
import { createDocument, readDocument, saveDocument } from './documents'

const LEADS: Record<Language, string> = {
  en: `This change resolves the issues that \`${ISSUES_FILE}\` quotes:`,
  zh: `此变更解决 \`${ISSUES_FILE}\` 中引用的议题：`,
}

/** For a proposal. The issues' own text stays in their document, where it is marked as data. */
export function mentionIssues(issues: QuotedIssue[], language: Language): string {
  const lines = issues.map((issue) => `- ${referenceTo(issue)}: “${inertMarkdown(issue.title)}”`)
  return `${LEADS[language]}\n\n${lines.join('\n')}`
}

/** Adds the issues that the change's document does not have yet. */
export function writeIssues(root: string, change: string, issues: QuotedIssue[]): FileReport {
  const file = path.join(changeFolder(root, change), ISSUES_FILE)
  const text = readDocument(root, file)
  if (text === undefined)
    return createDocument(root, file, `# Issues\n\n${describeIssues(issues)}\n`)

  const known = referencesIn(text)
  const added = issues.filter((issue) => !known.includes(referenceTo(issue)))
  if (added.length === 0) return { path: projectPath(root, file), outcome: 'unchanged' }
  const sections = [text.trimEnd(), ...added.map(({ quotation }) => quotation)]
  saveDocument(root, file, text, `${sections.join('\n\n')}\n`)
  return { path: projectPath(root, file), outcome: 'updated' }
}
