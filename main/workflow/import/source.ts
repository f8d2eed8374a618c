import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { ImportSource } from '#contract/requests/workflow'
import type { Conversion } from '../../specs/import/conversion'
import { convertSource, type Source } from '../../specs/import/formats'
import { MAX_TASKS, overLimit } from '../../specs/limits'
import { projectPath } from '../../specs/paths'
import { decodeFile, readTextFile } from '../../specs/text-file'
import { unlessMissing } from '../../system/files'
import { parseJson } from '../../system/json'
import { badInput, explained, unlessProblem } from '../../system/problem'

/** What a folder stands for, if it has one of these. */
const MAIN_FILES = ['tasks.md', 'tasks.json', 'tasks/tasks.json', 'issues.jsonl', 'prd.json']
/** GSD's plans, and Backlog.md's tasks. */
const FILE_OF_SET = /(?:^|-)PLAN\.md$|^[A-Za-z]+-\d[\d.]*(?: .*)?\.md$/

const stateSchema = z.object({ currentTag: z.string() })

/** Reads a file, or what a folder holds of a known format. */
export function readSource(root: string, given: ImportSource): Source {
  if (!('path' in given)) {
    const { text } = decodeFile(given.fileName, Buffer.from(given.base64, 'base64'))
    return { path: given.fileName, files: [{ path: given.fileName, text }], neighbours: [] }
  }
  const target = path.resolve(root, given.path)
  if (!unlessMissing(() => fs.statSync(target))?.isDirectory())
    return {
      path: projectPath(root, target),
      files: [readFile(root, target)],
      neighbours: namesIn(path.dirname(target)),
    }

  const main = MAIN_FILES.map((name) => path.join(target, name)).find((file) => fs.existsSync(file))
  if (main) return readSource(root, { path: main })
  const folder = fs.existsSync(path.join(target, 'tasks')) ? path.join(target, 'tasks') : target
  const neighbours = namesIn(folder)
  const names = neighbours.filter((name) => FILE_OF_SET.test(name))
  const shown = projectPath(root, folder)
  if (names.length === 0) throw badInput({ file: shown, ...explained('import.nothingInFolder') })
  if (names.length > MAX_TASKS)
    throw badInput({ file: shown, ...overLimit('import.tooManyTasks', MAX_TASKS) })
  return {
    path: shown,
    files: names.map((name) => readFile(root, path.join(folder, name))),
    neighbours,
  }
}

export function convert(
  root: string,
  source: Source,
  choices: { group?: boolean | undefined; tag?: string | undefined } = {},
): Conversion {
  const currentTag = source.neighbours.includes('tasks.json')
    ? readCurrentTag(root, source)
    : undefined
  return convertSource(source, { ...choices, currentTag, projectName: path.basename(root) })
}

/** The names in a folder, in the order that a person would sort them. */
export function namesIn(folder: string): string[] {
  const names = unlessMissing(() => fs.readdirSync(folder)) ?? []
  return names.sort(new Intl.Collator('en', { numeric: true }).compare)
}

function readFile(root: string, file: string): Source['files'][number] {
  const text = readTextFile(root, file)?.text
  const shown = projectPath(root, file)
  if (text !== undefined) return { path: shown, text }
  throw badInput({ file: shown, message: msg('file.missing'), remedy: msg('import.giveTaskList') })
}

/** Task Master keeps it in `.taskmaster/state.json`. */
function readCurrentTag(root: string, source: Source): string | undefined {
  const file = path.resolve(root, source.path, '../../state.json')
  return parseJson(unlessProblem(() => readTextFile(root, file)?.text) ?? '', stateSchema)
    ?.currentTag
}
