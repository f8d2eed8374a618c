import type { TaskStatus } from '#contract/task'
import { findProject } from '../../../../engine/find-project'
import { listArchive, listSpecs } from '../../../../specs/library'
import { oneLine } from '../../../../system/text'
import { overviewOf, type ChangeOverview } from '../../../../workflow/overview'
import { EXIT, print, printJson, printProblems } from '../../output'
import { printTable } from '../../table'

export type Library = 'changes' | 'specs' | 'archive'

export interface ListOptions {
  change?: string
  status?: TaskStatus
  format: 'table' | 'json' | 'simple'
  json?: boolean
}

interface Listing {
  json: { id: string; name: string }[]
  header: string[]
  rows: string[][]
  whenEmpty: string
}

/** Everything that `list` shows besides tasks. It reads the files, and needs no engine. */
export async function listLibrary(what: Library, options: ListOptions): Promise<number> {
  const root = await findProject(process.cwd())
  const { json, header, rows, whenEmpty } = { changes, specs, archive }[what](root, options)
  if (options.json || options.format === 'json') printJson(json)
  else if (options.format === 'simple')
    for (const { id, name } of json) print(oneLine(`${id} ${name}`))
  else if (rows.length === 0) print(whenEmpty)
  else
    printTable(
      header,
      rows.map((row) => row.map((cell) => oneLine(cell))),
    )
  return EXIT.done
}

function changeJson({ id, name, path, stage, stages, next, createdAt, tasks }: ChangeOverview) {
  const completed = tasks.filter(({ status }) => status === 'completed').length
  return {
    id,
    name,
    path,
    stage,
    status: stages[stage],
    next,
    createdAt,
    tasks: tasks.length,
    completed,
  }
}

function changes(root: string, { status }: ListOptions): Listing {
  const overviews = overviewOf(root)
  printProblems(
    overviews.flatMap(({ problems }) => problems.slice(0, 1)),
    'warning',
  )
  const json = overviews.map(changeJson).filter((change) => !status || change.status === status)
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
