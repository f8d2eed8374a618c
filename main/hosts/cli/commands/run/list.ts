import { Argument, Option } from 'commander'
import { taskStatusSchema, type TaskStatus } from '#contract/task'
import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import { readPlan } from '../../../../specs/plan/file'
import type { Task } from '../../../../specs/plan/model'
import { oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { CHANGE_HELP } from '../../options'
import { EXIT, paint, print, printJson, printProblems } from '../../output'
import { printTable } from '../../table'
import { taskJson } from '../../task-json'
import { listLibrary, type Library, type ListOptions } from './list-library'

export function declare(command: CliCommand): void {
  command
    .summary('list changes, tasks, specs or the archive')
    .description("list the changes, a change's tasks, the specs or the archive")
    .addArgument(
      new Argument('[what]', 'what to list')
        .choices(['changes', 'tasks', 'specs', 'archive'])
        .default('changes'),
    )
    .option('-c, --change <change>', CHANGE_HELP)
    .addOption(new Option('-s, --status <status>', 'only these').choices(taskStatusSchema.options))
    .addOption(
      new Option('-f, --format <format>').choices(['table', 'json', 'simple']).default('table'),
    )
    .json()
    .examples({
      list: 'every change, and its stage',
      'list tasks -c add-tags -s failed': "one change's failed tasks",
    })
    .runs(list)
}

const STATUS_COLOURS: Record<TaskStatus, (text: string) => string> = {
  pending: paint.dim,
  in_progress: paint.blue,
  completed: paint.green,
  failed: paint.red,
  timeout: paint.red,
}

function list(what: Library | 'tasks', options: ListOptions): Promise<number> {
  return what === 'tasks' ? listTasks(options) : listLibrary(what, options)
}

/** Reads the plan itself, and needs no engine. */
async function listTasks(options: ListOptions): Promise<number> {
  const root = await findProject(process.cwd())
  const plan = readPlan(root, resolveChange(root, options.change))
  printProblems(plan.warnings, 'warning')
  const tasks = plan.tasks.filter(({ status }) => !options.status || status === options.status)

  if (options.json || options.format === 'json') printJson(tasks.map(taskJson))
  else if (options.format === 'simple') for (const { id, status } of tasks) print(`${id} ${status}`)
  else printTasks(tasks)
  return EXIT.done
}

export function printTasks(tasks: Task[]): void {
  printTable(['Wave', 'Task', 'Status', 'Items', 'After', 'Name'], tasks.map(row))
}

function row({ wave, id, status, checklist, dependencies, name }: Task): string[] {
  const items = checklist.filter(({ skipped }) => !skipped)
  const ticked = `${items.filter(({ checked }) => checked).length}/${items.length}`
  return [
    String(wave),
    id,
    STATUS_COLOURS[status](status),
    ticked,
    oneLine(dependencies.join(', '), 40) || '-',
    oneLine(name),
  ]
}
