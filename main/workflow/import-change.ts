import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Params, Result } from '#contract/requests'
import type { Checkout } from '../git/core'
import { walkFolder } from '../specs/documents'
import { convertTaskList } from '../specs/import/convert'
import { nameFrom } from '../specs/name-from'
import { changeFolder, planFile } from '../specs/paths'
import { parsePlan } from '../specs/plan/parse'
import { renderPlan } from '../specs/plan/render'
import { readStatus } from '../specs/status'
import { decodeFile, readTextFile } from '../specs/text-file'
import { badInput, problemsOf } from '../system/problem'
import { claimName, isName } from './change-name'
import { createDocument } from './documents'
import { recordNewChange } from './specify'
import { markStage } from './stages'

type Request = Omit<Params<'change.import'>, 'project'>

/**
 * The documents that spec-kit, Kiro and OpenSpec keep beside a task list. Other files there are not
 * imported.
 */
const RELATED_DOCUMENTS =
  /^((proposal|spec|requirements|design|plan|research|data-model|quickstart)\.md|(specs|contracts|checklists)\/.+)$/i
/** Each tool's word for what we call the proposal, in the order that they are preferred. */
const PROPOSALS = ['proposal.md', 'spec.md', 'requirements.md']

/** Makes a change from another tool's task list. The original files are only read. */
export async function importChange(
  repository: Checkout,
  { name, source }: Request,
): Promise<Result<'change.import'>> {
  const root = repository.folder
  const { text, fileName } = readSource(root, source)
  const { format, language, tasks, guesses } = convertTaskList(text, fileName)
  const change = await claimName(repository, name ?? suggestName(source, text), {
    isChosen: name !== undefined,
  })
  const planText = renderPlan({ change, language, tasks })
  const plan = parsePlan(planText, fileName)
  const neighbours =
    'path' in source ? readRelatedDocuments(root, source.path) : { documents: [], warnings: [] }

  const files = [createDocument(root, planFile(root, change), planText)]
  for (const document of neighbours.documents)
    files.push(
      createDocument(root, path.join(changeFolder(root, change), document.name), document.text),
    )
  recordNewChange(root, change)
  markStage(root, change, readStatus(root, change), 'plan', 'completed')
  const items = plan.tasks.reduce((count, { checklist }) => count + checklist.length, 0)
  return {
    change,
    format,
    tasks: tasks.length,
    items,
    guesses,
    files,
    warnings: [...plan.warnings, ...neighbours.warnings],
  }
}

function readSource(root: string, source: Request['source']): { text: string; fileName: string } {
  const fileName = 'path' in source ? source.path : source.fileName
  const decoded =
    'path' in source
      ? readTextFile(root, source.path)
      : decodeFile(fileName, Buffer.from(source.base64, 'base64'))
  if (decoded) return { text: decoded.text, fileName }
  throw badInput({
    file: fileName,
    message: msg('file.missing'),
    remedy: msg('import.giveTaskList'),
  })
}

/** All three tools name a feature's folder after it. */
function suggestName(source: Request['source'], text: string): string {
  const folder =
    'path' in source ? path.basename(path.dirname(source.path)).replace(/^\d+-/, '') : ''
  const title = /^#\s+(?:tasks?\s*[:：-])?(.+)$/im.exec(text)?.[1] ?? 'imported'
  return nameFrom(isName(folder) ? folder : title)
}

function readRelatedDocuments(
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
