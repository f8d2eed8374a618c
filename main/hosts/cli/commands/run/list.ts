import { Argument, Option } from '@commander-js/extra-typings'
import { taskStatusSchema, type TaskStatus } from '#contract/progress'
import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import { readPlan } from '../../../../specs/plan/file'
import type { Task } from '../../../../specs/plan/model'
import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { CHANGE_HELP } from '../../options'
import { paint, print, printJson, printProblems, printTable } from '../../output'
import { taskJson } from '../../printing/task-json'

export default new CliCommand()
  .summary('list changes, tasks, specs or the archive')
  .description("list the changes, a change's tasks, the specs or the archive")
  .examples({
    list: 'every change, and its stage',
    'list tasks -c add-tags -s failed': "one change's failed tasks",
  })
  .addArgument(
    new Argument('[what]', 'what to list')
      .choices(['changes', 'tasks', 'specs', 'archive'] as const)
      .default('changes' as const),
  )
  .option('-c, --change <change>', CHANGE_HELP)
  .addOption(
    new Option('-s, --status <status>', 'only those with this status').choices(
      taskStatusSchema.options,
    ),
  )
  .addOption(
    new Option('-f, --format <format>', 'how to print it')
      .choices(['table', 'json', 'simple'])
      .default('table'),
  )
  .addOption(jsonOption)
  .action(async (what, options) => {
    // It reads the files, and needs no engine.
    const root = await findProject(process.cwd())
    const format = options.json ? 'json' : options.format
    if (what === 'tasks') {
      const plan = readPlan(root, resolveChange(root, options.change))
      printProblems(plan.warnings, 'warning')
      const tasks = plan.tasks.filter(({ status }) => !options.status || status === options.status)
      if (format === 'json') printJson(tasks.map(taskJson))
      else if (format === 'simple') for (const { id, status } of tasks) print(`${id} ${status}`)
      else printTasks(tasks)
      return
    }
    const { LISTINGS } = await import('../../printing/listings')
    const { json, header, rows, whenEmpty } = LISTINGS[what](root, options.status)
    const cells = rows.map((row) => row.map((cell) => oneLine(cell)))
    if (format === 'json') printJson(json)
    else if (format === 'simple') for (const { id, name } of json) print(oneLine(`${id} ${name}`))
    else if (rows.length === 0) print(whenEmpty)
    else printTable(header, cells)
  })

const STATUS_COLOURS: Record<TaskStatus, (text: string) => string> = {
  pending: paint.dim,
  in_progress: paint.blue,
  completed: paint.green,
  failed: paint.red,
  timeout: paint.red,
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
