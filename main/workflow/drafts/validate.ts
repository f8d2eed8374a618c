import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import { capabilityOfDelta } from '../../specs/documents'
import type { Plan } from '../../specs/plan/model'
import { parsePlan } from '../../specs/plan/parse'
import { problemsOf } from '../../system/problem'
import { DeltaTemplate } from '../delta-template'
import { mergeDeltasIn } from '../deltas'
import { traceRequirements } from '../traceability'
import { DRAFT_FOLDER, type DraftFolder, type DraftRecord } from './draft-folder'

export interface Validation {
  /** These make the draft unusable. */
  problems: Problem[]
  /**
   * These lower the draft's quality. The agent gets one chance to fix them, and then the user
   * decides.
   */
  warnings: Problem[]
}

const about = (name: string, message: Message, remedy: Message, line?: number): Problem => ({
  code: 'bad_input',
  file: `${DRAFT_FOLDER}/${name}`,
  line,
  message,
  remedy,
})

export function validateDraft(root: string, folder: DraftFolder, record: DraftRecord): Validation {
  try {
    if (record.stage === 'plan') return validatePlan(root, folder, record)
    // A proposal may need no clarifying, but one that was never touched has not been specified.
    const isUntouched = record.stage === 'specify' && folder.changedFiles(record).length === 0
    const isMissing = isUntouched || !folder.text('proposal.md')?.trim()
    return {
      problems: isMissing
        ? [about('proposal.md', msg('draft.noProposal'), msg('draft.noProposal.remedy'))]
        : [],
      warnings: [],
    }
  } catch (error) {
    return { problems: problemsOf(error), warnings: [] }
  }
}

function validatePlan(root: string, folder: DraftFolder, record: DraftRecord): Validation {
  const deltas = mergeDeltasIn(root, folder.documents, DRAFT_FOLDER)
  const problems = [...deltas.problems, ...removedDeltas(root, folder, record)]
  if (!(folder.text('plan.md') ?? folder.text('design.md'))?.trim())
    problems.push(about('plan.md', msg('draft.noDesign'), msg('draft.noDesign.remedy')))
  const text = folder.text('tasks.md')
  if (text === undefined || folder.changedFiles(record).length === 0) {
    return {
      problems: [...problems, about('tasks.md', msg('draft.noTasks'), msg('draft.noTasks.remedy'))],
      warnings: [],
    }
  }

  let plan: Plan
  try {
    plan = parsePlan(text, `${DRAFT_FOLDER}/tasks.md`)
  } catch (error) {
    return { problems: [...problems, ...problemsOf(error)], warnings: [] }
  }
  problems.push(...invalidProgressChanges(plan, record.base['tasks.md']))
  const tasks = plan.tasks.map(({ id, requirements }) => ({
    id,
    requirements,
    commit: null,
    evidence: null,
  }))
  const unserved = traceRequirements(deltas.specs, tasks)
    .filter(({ gap }) => gap === 'no_task')
    .map(({ name }) =>
      about('tasks.md', msg('requirement.noTask', { name }), msg('draft.nameRequirement')),
    )
  return {
    problems,
    warnings: [...plan.warnings, ...deltas.warnings, ...unverified(plan), ...unserved],
  }
}

/**
 * Approval never deletes files, so a delta that the agent removed would stay in the change and be
 * merged later.
 */
function removedDeltas(root: string, folder: DraftFolder, { base }: DraftRecord): Problem[] {
  const remedy = msg('draft.withdrawDelta')
  return Object.entries(base)
    .filter(([name, text]) => {
      const capability = capabilityOfDelta(name)
      return capability && !new DeltaTemplate(root, capability).isUnfilled(text)
    })
    .filter(([name]) => folder.text(name) === undefined)
    .map(([name]) => about(name, msg('draft.fileDeleted'), remedy))
}

/** A draft may not mark work as done, nor drop a task that has begun. */
function invalidProgressChanges(plan: Plan, baseText: string | undefined): Problem[] {
  const before = new Map(tasksIn(baseText).map((task) => [task.id, task]))
  const ticks = (task: Plan['tasks'][number] | undefined) =>
    task?.checklist.filter(({ checked }) => checked).length ?? 0
  const claimed = plan.tasks.filter(
    (task) =>
      task.status !== (before.get(task.id)?.status ?? 'pending') ||
      ticks(task) > ticks(before.get(task.id)),
  )
  const ids = new Set(plan.tasks.map(({ id }) => id))
  const dropped = [...before.values()].filter(
    ({ id, status }) => status !== 'pending' && !ids.has(id),
  )
  return [
    ...claimed.map(({ id, line }) =>
      about(
        'tasks.md',
        msg('draft.unearnedStatus', { id }),
        msg('draft.unearnedStatus.remedy'),
        line,
      ),
    ),
    ...dropped.map(({ id }) =>
      about(
        'tasks.md',
        msg('draft.begunTaskRemoved', { id }),
        msg('draft.begunTaskRemoved.remedy'),
      ),
    ),
  ]
}

function tasksIn(text: string | undefined): Plan['tasks'] {
  try {
    return text === undefined ? [] : parsePlan(text, '').tasks
  } catch {
    // The agent may have been asked to mend this very file.
    return []
  }
}

function unverified({ tasks }: Plan): Problem[] {
  const fresh = tasks.filter(({ status }) => status === 'pending')
  const isVerified =
    fresh.length === 0 || fresh.some(({ checklist }) => checklist.some(({ verify }) => verify))
  return isVerified ? [] : [about('tasks.md', msg('draft.noVerify'), msg('draft.noVerify.remedy'))]
}
