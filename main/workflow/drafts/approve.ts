import path from 'node:path'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { DraftFile, FileReport } from '#contract/workflow'
import { changeFolder, hasPlan, projectPath } from '../../specs/paths'
import { updatePlan } from '../../specs/plan/file'
import { readStatus } from '../../specs/status'
import { readTextFile } from '../../specs/text-file'
import { ProblemError } from '../../system/problem'
import { saveDocument } from '../documents'
import { markStage } from '../stages'
import { DRAFT_FOLDER, type DraftFolder, type DraftRecord } from './draft-folder'
import { validateDraft, type Validation } from './validate'

export interface Approval {
  files: FileReport[]
  warnings: Problem[]
}

/** A problem names the draft's own file, where it can be mended. A warning names the file that the change would get. */
export function checkDraft(root: string, folder: DraftFolder, record: DraftRecord): Validation {
  const { problems, warnings } = validateDraft(root, folder, record)
  return {
    problems: relocated(problems, folder.documents),
    warnings: relocated(warnings, projectPath(root, changeFolder(root, folder.change))),
  }
}

/**
 * Copies an approved draft into the change. Everything that could refuse it is checked before the
 * first write.
 */
export function writeDraft(root: string, folder: DraftFolder, record: DraftRecord): Approval {
  const { change } = folder
  const target = projectPath(root, changeFolder(root, change))
  const { problems, warnings } = checkDraft(root, folder, record)
  if (problems.length > 0) throw new ProblemError(problems)
  const status = readStatus(root, change)
  const drafted = folder.changedFiles(record)
  // A file that cannot be read refuses the draft here, before any other has been written.
  for (const { name } of drafted) readTextFile(root, `${target}/${name}`)

  // A `tasks.yaml` becomes Markdown first, so that what was edited in it meanwhile is merged too.
  const isNewMarkdown = drafted.some(({ name, current }) => name === 'tasks.md' && current === null)
  if (isNewMarkdown && hasPlan(root, change)) updatePlan(root, change, (text) => text)
  const files = drafted.map((file) => save(root, target, file, record.base[file.name] ?? ''))
  markStage(root, change, status, record.stage, 'completed')
  return { files, warnings }
}

function save(root: string, target: string, drafted: DraftFile, base: string): FileReport {
  const file = `${target}/${drafted.name}`
  const { keptIn } = saveDocument(root, file, base, drafted.text)
  if (!keptIn) return { path: file, outcome: drafted.current === null ? 'created' : 'updated' }
  const note = msg('draft.editedMeanwhile', { file: keptIn })
  return { path: file, outcome: 'kept', note }
}

/**
 * Rewrites the problems' paths from the agent's worktree to a folder in which the user can find the
 * files.
 */
function relocated(problems: Problem[], folder: string): Problem[] {
  return problems.map((problem) =>
    problem.file?.startsWith(`${DRAFT_FOLDER}/`)
      ? { ...problem, file: path.posix.join(folder, problem.file.slice(DRAFT_FOLDER.length)) }
      : problem,
  )
}
