import path from 'node:path'
import { msg } from '#contract/message'
import { badInput, explained, mappingProblems } from '../../system/problem'
import { Findings } from '../findings'
import { assertWithinLimits } from '../plan/layout'
import { boxOn } from '../plan/markdown/boxes'
import { scanLines } from '../plan/markdown/lines'
import { parsePlan } from '../plan/parse'
import { renderPlan } from '../plan/render'
import type { Backlog, SourceFile } from './backlogs/backlog'
import { isBacklogTask, readBacklogTasks } from './backlogs/backlog-md'
import { readBeads } from './backlogs/beads'
import { convertBacklog } from './backlogs/convert'
import { isGsdPlan, readGsd } from './backlogs/gsd'
import { readHeadedPlan, splitPlan } from './backlogs/headed-plan'
import { widenOuterFences } from './backlogs/nested-fences'
import { asPrd, readRalph } from './backlogs/ralph'
import { readJson } from './backlogs/records'
import { readTaskMaster, tagsOf, type TagChoice } from './backlogs/task-master'
import type { Conversion } from './conversion'
import { convertTaskList } from './convert'
import { hasId, readTaskList } from './entries'

/** One file, or the Markdown files of one folder. */
export interface Source {
  path: string
  files: SourceFile[]
  /** The names of all that is in the files' folder. */
  neighbours: string[]
}

export interface ImportOptions extends TagChoice {
  /** One task for each story or phase of a spec-kit list. */
  group?: boolean | undefined
  /** The name of the project's folder. */
  projectName: string
}

/** Tells a source's format by what it holds, and makes tasks of it. */
export function convertSource(source: Source, options: ImportOptions): Conversion {
  const files = source.files.map((file) => ({ ...file, text: file.text.replace(/\r\n?/g, '\n') }))
  for (const file of files) assertWithinLimits(file.text, new Findings(file.path))
  const backlog = readBacklog({ ...source, files }, options)
  const [only, ...others] = files
  if (!backlog && (!only || others.length > 0))
    throw badInput({ file: source.path, ...explained('import.nothingInFolder') })
  const conversion = backlog
    ? convertBacklog(backlog, source.path, options.projectName)
    : convertTaskList(only?.text ?? '', source.path, options)
  assertFitsInPlan(conversion, source.path)
  return conversion
}

/** Undefined for a list of boxes, and for text in no known format. */
function readBacklog({ files, neighbours }: Source, options: ImportOptions): Backlog | undefined {
  const tasks = files.filter(isBacklogTask)
  if (tasks.length > 0) return readBacklogTasks(tasks)
  const plans = files.filter(isGsdPlan)
  if (plans.length > 0) return readGsd(plans, neighbours)
  const [file, ...others] = files
  if (!file || others.length > 0) return undefined
  const isJson = /\.jsonl?$/i.test(file.path) || /^\s*(?:\[\s*)?\{\s*"/.test(file.text)
  return isJson ? readJsonBacklog(file, options) : readPlan(file)
}

function readJsonBacklog(file: SourceFile, options: ImportOptions): Backlog {
  const isBeads =
    /^\s*[[{]\s*(?:\{\s*)?"(?:id|_type)"/.test(file.text) && file.text.includes('"issue_type"')
  if (isBeads || /\.jsonl$/i.test(file.path)) return readBeads(file)
  const json = readJson(file)
  const prd = asPrd(json)
  if (prd) return readRalph(prd, file.path)
  if (tagsOf(json).size > 0) return readTaskMaster(json, file.path, options)
  throw badInput({ file: file.path, ...explained('import.unknownJson') })
}

function readPlan(file: SourceFile): Backlog | undefined {
  const { lines } = scanLines(widenOuterFences(file.text))
  const sections = splitPlan(lines)
  const tasks = sections.filter(({ kind }) => kind === 'task')
  if (tasks.length === 0) return undefined
  const { entries } = readTaskList(lines)
  // In the `tasks.md` of spec-kit, Kiro and OpenSpec the boxes are the work, and `1.2` is a box's number.
  const isList =
    path.basename(file.path).toLowerCase() === 'tasks.md'
      ? entries.some(({ text }) => !/^\**step \d/i.test(text)) ||
        tasks.every(({ number }) => number.includes('.'))
      : 2 * entries.filter(hasId).length > entries.length ||
        // A long list may end in a few steps of advice.
        (entries.length > 5 * tasks.length && !tasks.some((task) => task.lines.some(boxOn)))
  return isList ? undefined : readHeadedPlan(sections)
}

/** A source that is just below a size limit can convert to a plan that exceeds it. */
function assertFitsInPlan({ tasks, language }: Conversion, file: string): void {
  mappingProblems(
    () => parsePlan(renderPlan({ change: 'import', language, tasks }), file),
    (problem) => ({
      ...problem,
      line: 1,
      message: msg('import.doesNotFit', { problem: problem.message }),
    }),
  )
}
