import fs from 'node:fs'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { z } from 'zod'
import type { FoundBacklog } from '#contract/requests/workflow'
import { leadsInside } from '../../system/create-file'
import { errorCode } from '../../system/error-code'
import { unlessMissing } from '../../system/files'
import { parseJson, writeJsonFile } from '../../system/json'
import { ProblemError } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'
import { convert, namesIn, readSource } from './source'

/** Where each tool keeps its work. A `*` is any name in that folder. */
const PLACES = [
  'openspec/changes/*/tasks.md',
  'specs/*/tasks.md',
  '.specify/specs/*/tasks.md',
  '.kiro/specs/*/tasks.md',
  '.taskmaster/tasks/tasks.json',
  'tasks/tasks.json',
  '.beads/issues.jsonl',
  'prd.json',
  'ralph/prd.json',
  '.ralph/prd.json',
  'scripts/ralph/prd.json',
  'tasks/prd.json',
  'backlog/tasks',
  '.backlog/tasks',
  '.planning/phases/*',
  '.planning/quick/*',
  'docs/superpowers/plans/*',
  'docs/plans/*',
  '.claude/plans/*',
  'plans/*',
  'PLAN.md',
]
/** Every candidate is read when a project opens. Names sort by number or date, so the last are the newest. */
const MAX_PER_PLACE = 30

const handledSchema = z.object({ version: z.literal(1), paths: z.array(z.string()) })
const handledFile = (store: ProjectStore) => store.file('imports.json')

/** The task lists, backlogs and plans of a repository that can be imported and have open work. */
export async function findBacklogs(store: ProjectStore): Promise<FoundBacklog[]> {
  const handled = new Set(readHandled(store))
  const found: FoundBacklog[] = []
  for (const place of PLACES) {
    for (const candidate of unlessUnreadable(() => candidatesAt(store.root, place)) ?? []) {
      const backlog = unlessUnreadable(() => describe(store.root, candidate))
      if (backlog?.open) found.push({ ...backlog, isNew: !handled.has(backlog.path) })
      // Terminals stream through this process, and must not stall on a large repository.
      await setImmediate()
    }
  }
  return found
}

/** Records that these were imported or dismissed. */
export function markHandled(store: ProjectStore, paths: string[]): void {
  const all = [...new Set([...readHandled(store), ...paths])]
  writeJsonFile(handledFile(store), { version: 1, paths: all }, { durable: false })
}

/** If the record is damaged, the offers merely come back. */
function readHandled(store: ProjectStore): string[] {
  const text = unlessMissing(() => fs.readFileSync(handledFile(store), 'utf8'))
  return parseJson(text ?? '', handledSchema)?.paths ?? []
}

function candidatesAt(root: string, place: string): string[] {
  const [folder = '', rest] = place.split('*')
  const paths =
    rest === undefined
      ? [place]
      : namesIn(path.join(root, folder)).map((name) => folder + name + rest)
  return paths
    .filter(
      (each) => fs.existsSync(path.join(root, each)) && leadsInside(root, path.join(root, each)),
    )
    .slice(-MAX_PER_PLACE)
}

function describe(root: string, candidate: string): Omit<FoundBacklog, 'isNew'> | undefined {
  const source = readSource(root, { path: candidate })
  const { format, tasks } = convert(root, source)
  // Any document may have a few boxes, which do not make it a plan.
  const isStray = ['kiro', 'openspec'].includes(format) && path.basename(source.path) !== 'tasks.md'
  const open = tasks.filter(({ status }) => status !== 'completed').length
  return isStray ? undefined : { path: source.path, format, tasks: tasks.length, open }
}

/** What cannot be read is not offered. Importing it by name gives the cause. */
function unlessUnreadable<T>(operation: () => T): T | undefined {
  try {
    return operation()
  } catch (error) {
    if (error instanceof ProblemError || errorCode(error) !== undefined) return undefined
    throw error
  }
}
