import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import type { Phase, Planning } from '#contract/planning'
import { findProject } from '../../../../engine/find-project'
import { createPlanningCommand, createPlanningFiles } from '../../../../gate/planning/create'
import { findTopLevel } from '../../../../git/repository'
import { DEFAULT_CONFIG, readConfig, type PlanningConfig } from '../../../../specs/config'
import { locatePlan } from '../../../../specs/planning/locate'
import { parsePlanning } from '../../../../specs/planning/parse'
import { readTextFile } from '../../../../specs/text-file'
import { userEnvironment } from '../../../../system/environment'
import { badInput } from '../../../../system/problem'
import { counted, oneLine } from '../../../../system/text'
import { recordPlanningFiles } from '../../../../worktrees/own-planning-files'
import { CliCommand, jsonOption } from '../../cli-command'
import { paint, print, printJson } from '../../output'

const command = new CliCommand().description("create or read an agent's planning files").examples({
  'planning init': 'create the three files here',
  'planning status': 'see how far the plan is',
})

command
  .command('init')
  .description('create task_plan.md, findings.md and progress.md where they are missing')
  .option('--command', 'also give Claude Code a /planning command in this repository')
  .addOption(jsonOption)
  .action(async (options) => {
    const { folder, isTaskWorktree, files } = await findPlanningFolder()
    const created = createPlanningFiles(folder, files)
    const kept = Object.values(files).filter((name) => !created.includes(name))
    if (isTaskWorktree) recordPlanningFiles(folder, created)
    const commandFile = options.command
      ? createPlanningCommand(folder, files, { ignored: isTaskWorktree })
      : undefined
    if (commandFile) created.push(commandFile)

    if (options.json) return printJson({ folder, created, kept })
    for (const name of created) print(`Created ${name}`)
    for (const name of kept) print(`Left ${name} as it is`)
  })

command
  .command('status')
  .description("show a plan's goal, phases and unresolved errors")
  .argument('[file]', 'the plan (default: the one in this folder or repository)')
  .addOption(jsonOption)
  .action(async (name, { json }) => {
    const file = name ? path.resolve(name) : await findPlan()
    const text = file && readTextFile(process.cwd(), file)?.text
    if (text === undefined) {
      const remedy = 'Give the path of one, or create it with `wavedeck planning init`.'
      throw badInput({ file: name, message: 'No planning file was found.', remedy })
    }

    const plan = parsePlanning(text)
    const { goal, phases, currentPhase, unresolvedErrors: errors, notes } = plan
    const complete = phases.filter(({ state }) => state === 'complete').length
    if (json) {
      const counts = { phases: phases.length, complete, unresolvedErrors: errors.length }
      printJson({
        goal,
        ...counts,
        file,
        currentPhase,
        phaseList: phases,
        errorList: errors,
        notes,
      })
    } else {
      printPlan(plan, complete)
    }
  })

export default command

const MARKS: Record<Phase['state'], string> = {
  complete: paint.green('✓'),
  in_progress: paint.blue('●'),
  pending: paint.dim('·'),
  unknown: paint.yellow('?'),
}

interface PlanningFolder {
  /** The top of the checkout or worktree, or just the present folder outside a repository. */
  folder: string
  isTaskWorktree: boolean
  files: PlanningConfig['files']
}

function printPlan({ goal, phases, unresolvedErrors, notes }: Planning, complete: number): void {
  print(`Goal: ${goal ?? paint.dim('not stated')}\n`)
  for (const { name, state } of phases) print(`${MARKS[state]} ${oneLine(name)}`)
  for (const error of unresolvedErrors) print(`${paint.red('✗')} Unresolved: ${oneLine(error)}`)
  print(
    `\n${complete} of ${counted(phases.length, 'phase')} complete, ${counted(unresolvedErrors.length, 'unresolved error')}.`,
  )
  for (const note of notes) print(paint.yellow(oneLine(inEnglish(note))))
}

async function findPlan(): Promise<string | undefined> {
  const { folder, files } = await findPlanningFolder()
  const locate = (where: string) => locatePlan(where, files.taskPlan, process.env.PLAN_ID)
  return locate(process.cwd()) ?? locate(folder)
}

/** Planning files need no repository. */
async function findPlanningFolder(): Promise<PlanningFolder> {
  const here = process.cwd()
  const folder = await findTopLevel({ folder: here, environment: userEnvironment() }).catch(
    () => undefined,
  )
  if (!folder) return { folder: here, isTaskWorktree: false, files: DEFAULT_CONFIG.planning.files }
  const project = await findProject(folder)
  return { folder, isTaskWorktree: folder !== project, files: readConfig(project).planning.files }
}
