import command from '../../../resources/commands/planning.md?raw'
import findings from '../../../resources/templates/planning/findings.md?raw'
import progress from '../../../resources/templates/planning/progress.md?raw'
import taskPlan from '../../../resources/templates/planning/task_plan.md?raw'
import { createSkill } from '../../agents/claude/skill-file'
import type { PlanningConfig } from '../../specs/config'
import { createFileInside } from '../../system/create-file'
import { fillTemplate } from '../../system/text'

type Files = PlanningConfig['files']

const NO_GOAL = '<!-- One sentence: what is true when this is done? -->'

/** Creates the planning files that a folder lacks, and gives their names. */
export function createPlanningFiles(folder: string, files: Files, goal = NO_GOAL): string[] {
  const templates = [
    [files.taskPlan, taskPlan],
    [files.findings, findings],
    [files.progress, progress],
  ] as const
  const values = { ...files, goal }
  return templates.flatMap(([name, template]) =>
    createFileInside(folder, name, fillTemplate(template, values)) ? name : [],
  )
}

/** Gives Claude Code a `/planning` command in a folder that has none, and returns its file. */
export function createPlanningCommand(
  folder: string,
  files: Files,
  { ignored }: { ignored: boolean },
): string | undefined {
  return createSkill(folder, 'planning', fillTemplate(command, files), { ignored })
}
