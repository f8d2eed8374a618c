import type { Problem } from '#contract/problem'
import type { Stage } from '#contract/progress'
import type { Workflow } from '#contract/workflow'
import { listChanges } from '../specs/changes'
import { listDocuments } from '../specs/documents'
import { changeIds } from '../specs/ids'
import { changeFolder, hasPlan, projectPath } from '../specs/paths'
import { readPlan } from '../specs/plan/file'
import type { Task } from '../specs/plan/model'
import { NO_STATUS, readStatus, STAGES } from '../specs/status'
import { problemsOf } from '../system/problem'
import { ProjectStore } from '../system/project-store'
import type { Change } from '../tasks/change/change'
import { ChangeRegistry } from '../tasks/change/change-registry'
import { readQuestions } from './clarify'
import { DraftFolder } from './drafts/draft-folder'
import { stagesOf } from './stages'

export interface ChangeOverview extends Pick<
  Workflow,
  'id' | 'stages' | 'next' | 'documents' | 'questions'
> {
  name: string
  path: string
  /** The stage that the next action belongs to. */
  stage: Stage
  createdAt: string | null
  tasks: Task[]
  problems: Problem[]
}

/** Where each change stands, read without an engine. One that is broken is listed with its problems. */
export function overviewOf(root: string, only?: string): ChangeOverview[] {
  const ids = [...changeIds(root, listChanges(root))]
  const changes = ChangeRegistry.read(root)
  return ids
    .filter(([name]) => only === undefined || name === only)
    .map(([name, id]) => describe(root, name, id, changes.find(name)))
}

function describe(
  root: string,
  name: string,
  id: string,
  change: Change | undefined,
): ChangeOverview {
  const problems: Problem[] = []
  const attempt = <T>(read: () => T, fallback: T): T => {
    try {
      return read()
    } catch (error) {
      problems.push(...problemsOf(error))
      return fallback
    }
  }
  const isPlanned = hasPlan(root, name)
  const documents = listDocuments(root, changeFolder(root, name))
  const status = attempt(() => readStatus(root, name), NO_STATUS)
  const written = isPlanned ? attempt(() => readPlan(root, name).tasks, []) : []
  const tasks = written.map((task) => change?.find(task.id) ?? task)
  const questions = attempt(() => readQuestions(root, documents), [])
  const record = attempt(() => new DraftFolder(new ProjectStore(root), name).read(), undefined)

  const { stages, next } = stagesOf({
    status,
    hasPlan: isPlanned,
    openQuestions: questions.filter(({ answer }) => answer === null).length,
    tasks: tasks.map((task) => task.status),
    draft: record?.ended ?? null,
  })
  const stage = STAGES.find((each) => each === next) ?? record?.stage ?? 'plan'
  const path = projectPath(root, changeFolder(root, name))
  return {
    id,
    name,
    path,
    stage,
    stages,
    next,
    createdAt: status.createdAt,
    documents,
    questions,
    tasks,
    problems,
  }
}
