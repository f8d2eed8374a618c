import path from 'node:path'
import type { Planning } from '#contract/planning'
import type { PlanningConfig } from '../../specs/config'
import { locatePlan } from '../../specs/planning/locate'
import { parsePlanning } from '../../specs/planning/parse'
import { readTextFile } from '../../specs/text-file'
import { leadsInside } from '../../system/create-file'
import { errorMessage } from '../../system/problem'

export interface PlanningFiles {
  status: Planning
  /** The plan first, and then its findings and progress where they exist. Names are relative to the worktree. */
  files: { name: string; text: string }[]
}

/** An agent's planning files. Null if it keeps none; a plan that cannot be read says so in its notes. */
export function readPlanningFiles(worktree: string, config: PlanningConfig): PlanningFiles | null {
  const plan = config.enabled ? locatePlan(worktree, config.files.taskPlan) : undefined
  if (!plan) return null
  // A plan that was found elsewhere has its companions beside it.
  const isWhereConfigured = plan === path.join(worktree, config.files.taskPlan)
  const companions = [config.files.findings, config.files.progress].map((name) =>
    isWhereConfigured
      ? path.join(worktree, name)
      : path.join(path.dirname(plan), path.basename(name)),
  )
  const read = (file: string) => {
    // These go to a model, so a link must not bring in a file from outside.
    const text = leadsInside(worktree, file) ? readTextFile(worktree, file)?.text : undefined
    return text === undefined ? [] : [{ name: path.relative(worktree, file), text }]
  }
  try {
    const [planFile] = read(plan)
    return planFile
      ? { status: parsePlanning(planFile.text), files: [planFile, ...companions.flatMap(read)] }
      : null
  } catch (error) {
    return {
      status: {
        goal: null,
        phases: [],
        currentPhase: null,
        unresolvedErrors: [],
        notes: [errorMessage(error)],
      },
      files: [],
    }
  }
}
