import { Argument, Option } from '@commander-js/extra-typings'
import { taskStatusSchema, type TaskStatus } from '#contract/task'
import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import { listArchive, listSpecs } from '../../../../specs/library'
import { readPlan } from '../../../../specs/plan/file'
import type { Task } from '../../../../specs/plan/model'
import { oneLine } from '../../../../system/text'
import { overviewOf } from '../../../../workflow/overview'
import { CliCommand, jsonOption } from '../../cli-command'
import { CHANGE_HELP } from '../../options'
import { paint, print, printJson, printProblems, printTable } from '../../output'
import { taskJson } from '../../task-json'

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

interface Listing {
  json: { id: string; name: string }[]
  header: string[]
  rows: string[][]
  whenEmpty: string
}

/** Everything that `list` shows besides tasks. */
const LISTINGS = { changes, specs, archive }

function changes(root: string, status: TaskStatus | undefined): Listing {
  const overviews = overviewOf(root)
  printProblems(
    overviews.flatMap(({ problems }) => problems.slice(0, 1)),
    'warning',
  )
  const json = overviews
    .map(({ id, name, path, stage, stages, next, createdAt, tasks }) => {
      const completed = tasks.filter(({ status }) => status === 'completed').length
      const progress = { tasks: tasks.length, completed }
      return { id, name, path, stage, status: stages[stage], next, createdAt, ...progress }
    })
    .filter((change) => !status || change.status === status)
  return {
    json,
    header: ['Id', 'Change', 'Stage', 'Status', 'Tasks'],
    rows: json.map((change) => [
      change.id,
      change.name,
      change.stage,
      change.status,
      change.tasks > 0 ? `${change.completed}/${change.tasks}` : '-',
    ]),
    whenEmpty: 'There are no changes. Start one with `wavedeck specify "what it should do"`.',
  }
}

function specs(root: string): Listing {
  const json = listSpecs(root).map(({ id, document, requirements }) => ({
    id,
    name: document.name,
    path: document.path,
    requirements,
  }))
  return {
    json,
    header: ['Id', 'Requirements', 'File'],
    rows: json.map(({ id, requirements, path }) => [id, String(requirements.length), path]),
    whenEmpty: "There are no specs yet. `wavedeck archive` makes them from a change's deltas.",
  }
}

function archive(root: string): Listing {
  const json = listArchive(root).map(({ id, name, date, path }) => ({ id, name, date, path }))
  return {
    json,
    header: ['Id', 'Date', 'Change'],
    rows: json.map(({ id, date, name }) => [id, date ?? '-', name]),
    whenEmpty: 'Nothing is archived yet.',
  }
}
