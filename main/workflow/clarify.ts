import path from 'node:path'
import type { Document, Language, Question } from '#contract/workflow'
import { listDocuments } from '../specs/documents'
import { changeFolder } from '../specs/paths'
import {
  openQuestions,
  questionKey,
  recordedAnswers,
  withAnswer,
  withAnswerChanged,
} from '../specs/questions'
import { readTextFile, writeTextFile } from '../specs/text-file'
import { beginProposal } from './specify'

const mayAsk = ({ kind }: Document) => kind !== 'tasks' && kind !== 'report'

/** A change's questions: the open ones first, then those with an answer. */
export function readQuestions(root: string, documents: Document[]): Question[] {
  const texts = documents.filter(mayAsk).map(({ path: file }) => ({
    file,
    text: readTextFile(root, file)?.text ?? '',
  }))
  const open = texts.flatMap(({ file, text }) =>
    openQuestions(text).map((question) => ({ text: question, file, answer: null })),
  )
  const answered = texts.flatMap(({ file, text }) =>
    recordedAnswers(text).map(({ question, answer }) => ({ text: question, file, answer })),
  )
  // A later answer replaces an earlier one, and any answer closes its question.
  const byKey = new Map<string, Question>(
    [...open, ...answered].map((question) => [questionKey(question.text), question]),
  )
  return [...byKey.values()].sort((a, b) => Number(a.answer !== null) - Number(b.answer !== null))
}

/**
 * A first answer goes into the proposal, which every agent gets. A later one replaces it wherever it
 * is written, so that no agent reads both.
 */
export function recordAnswer(
  root: string,
  change: string,
  question: string,
  answer: string,
  language: Language,
): void {
  let wasAnswered = false
  for (const { path: file } of listDocuments(root, changeFolder(root, change)).filter(mayAsk)) {
    const { text = '', encoding } = readTextFile(root, file) ?? {}
    const changed = withAnswerChanged(text, question, answer)
    if (changed === undefined) continue
    writeTextFile(root, file, changed, encoding)
    wasAnswered = true
  }
  if (wasAnswered) return

  beginProposal(root, change, language)
  const file = path.join(changeFolder(root, change), 'proposal.md')
  const { text = '', encoding } = readTextFile(root, file) ?? {}
  writeTextFile(root, file, withAnswer(text, question, answer, language), encoding)
}
