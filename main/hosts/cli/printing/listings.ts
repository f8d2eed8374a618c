import type { TaskStatus } from '#contract/progress'
import { listArchive, listSpecs } from '../../../specs/library'
import { overviewOf } from '../../../workflow/overview'
import { printProblems } from '../output'

interface Listing {
  json: { id: string; name: string }[]
  header: string[]
  rows: string[][]
  whenEmpty: string
}

/** Everything that `list` shows besides tasks. */
export const LISTINGS = { changes, specs, archive }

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
