import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { walkFolder } from '../../specs/documents'
import { readTextFile } from '../../specs/text-file'
import { problemsOf } from '../../system/problem'

/**
 * The documents that spec-kit, Kiro and OpenSpec keep beside a task list. Other files there are not
 * imported.
 */
const RELATED_DOCUMENTS =
  /^((proposal|spec|requirements|design|plan|research|data-model|quickstart)\.md|(specs|contracts|checklists)\/.+)$/i
/** Each tool's word for what we call the proposal, in the order that they are preferred. */
const PROPOSALS = ['proposal.md', 'spec.md', 'requirements.md']

export function readRelatedDocuments(
  root: string,
  list: string,
): { documents: { name: string; text: string }[]; warnings: Problem[] } {
  const folder = path.dirname(path.resolve(root, list))
  // Only the folders that can hold one are walked, since the list may lie at the top of a large tree.
  const nested = ['specs', 'contracts', 'checklists'].flatMap(
    (name) => walkFolder(folder, name).files,
  )
  const plain = fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? entry.name : []))
  const names = [...plain, ...nested].filter(
    (name) => RELATED_DOCUMENTS.test(name) && name !== path.basename(list),
  )
  const proposal = PROPOSALS.find((name) => names.includes(name))

  const warnings: Problem[] = []
  const documents = names.flatMap((name) => {
    try {
      const text = readTextFile(root, path.join(folder, name))?.text ?? ''
      return { name: name === proposal ? 'proposal.md' : name, text }
    } catch (error) {
      for (const problem of problemsOf(error))
        warnings.push({
          ...problem,
          message: msg('import.notCopied', { problem: problem.message }),
        })
      return []
    }
  })
  return { documents, warnings }
}
