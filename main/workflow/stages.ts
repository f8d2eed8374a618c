import type { TaskStatus, Stage } from '#contract/progress'
import type { Draft, DraftStage, Workflow } from '#contract/workflow'
import { STAGES, updateStatus, type Fields, type Status } from '../specs/status'

type StageStatus = Workflow['stages'][Stage]

export interface StageFacts {
  status: Status
  hasPlan: boolean
  openQuestions: number
  tasks: TaskStatus[]
  draft: Pick<Draft, 'state'> | null
  /** Its branch has work that the user's lacks. Only Git can tell. */
  isUnlanded?: boolean
  isArchived?: boolean
}

/** Where a change stands. The files decide where they can: `status.yaml` may be stale, or missing. */
export function stagesOf(facts: StageFacts): Pick<Workflow, 'stages' | 'next'> {
  const { status, hasPlan, openQuestions, tasks } = facts
  const isBegun = tasks.some((task) => task !== 'pending')
  const isSpecified =
    hasPlan || status.stages.specify === 'completed' || status.currentStage !== 'specify'
  const isPlanned = hasPlan && (isBegun || status.stages.plan !== 'in_progress')
  const apply = applyStatus(tasks)
  const stages: Workflow['stages'] = {
    specify: isSpecified ? 'completed' : 'in_progress',
    clarify: !isSpecified ? 'pending' : openQuestions > 0 ? 'in_progress' : 'completed',
    plan: isPlanned ? 'completed' : hasPlan ? 'in_progress' : 'pending',
    apply,
    checklist: checklistStatus(status.stages.checklist, apply),
    archive: facts.isArchived ? 'completed' : 'pending',
  }
  return { stages, next: nextAction(stages, facts) }
}

function applyStatus(tasks: TaskStatus[]): StageStatus {
  if (tasks.every((task) => task === 'pending')) return 'pending'
  if (tasks.every((task) => task === 'completed')) return 'completed'
  const hasFailed = tasks.includes('failed') || tasks.includes('timeout')
  return hasFailed && !tasks.includes('in_progress') ? 'failed' : 'in_progress'
}

function checklistStatus(recorded: string | undefined, apply: StageStatus): StageStatus {
  if (recorded === 'failed') return 'failed'
  // An earlier pass no longer counts once a task has been reopened.
  return recorded === 'completed' && apply === 'completed' ? 'completed' : 'pending'
}

function nextAction(
  stages: Workflow['stages'],
  { draft, hasPlan, status, isUnlanded, isArchived }: StageFacts,
): Workflow['next'] {
  if (isArchived) return 'land'
  if (draft?.state === 'finished') return 'review_draft'
  if (draft && draft.state !== 'pending' && draft.state !== 'failed') return 'await_draft'
  if (stages.specify !== 'completed') return 'specify'
  // The user may go on with questions open.
  if (!hasPlan)
    return stages.clarify === 'completed' || status.stages.clarify === 'completed'
      ? 'plan'
      : 'clarify'
  if (stages.plan !== 'completed') return 'finish_plan'
  if (stages.apply !== 'completed') return 'apply'
  if (stages.checklist !== 'completed') return 'checklist'
  return isUnlanded ? 'land' : 'archive'
}

/** Records that a stage is reached, and so that those before it are done. It never moves a change backwards. */
export function markStage(
  root: string,
  change: string,
  status: Status,
  stage: DraftStage,
  state: 'in_progress' | 'completed',
): void {
  const now = new Date().toISOString()
  const earlier = STAGES.slice(0, STAGES.indexOf(stage)).filter(
    (each) => status.stages[each] !== 'completed',
  )
  const completed: Fields = { status: 'completed', completed_at: now }
  updateStatus(root, change, {
    currentStage: STAGES.indexOf(stage) > STAGES.indexOf(status.currentStage) ? stage : undefined,
    stages: {
      ...Object.fromEntries(earlier.map((each) => [each, completed])),
      [stage]: state === 'completed' ? completed : { status: state, started_at: now },
    },
  })
}
