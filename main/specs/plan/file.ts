import fs from 'node:fs'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import { withoutEscapeCodes } from '../../system/escape-codes'
import { isInside, unlessMissing } from '../../system/files'
import { badInput } from '../../system/problem'
import { changeFolder, planFile, projectPath, SPEC_FOLDER } from '../paths'
import { readTextFile, writeTextFile, type Encoding } from '../text-file'
import { editTasks, type TaskEdit } from './editing/edit'
import type { Plan } from './model'
import { parsePlan } from './parse'
import { parseYamlPlan } from './yaml/plan'

interface Source {
  /** Markdown, whichever file it comes from. */
  text: string
  file: string
  encoding?: Encoding
  /** Set if the plan is still only in `tasks.yaml`. */
  yamlPlan?: Plan
}

export function readPlan(root: string, change: string): Plan {
  const { text, file, yamlPlan } = requireSource(root, change)
  return yamlPlan ?? parsePlan(text, file)
}

/** The plan as Markdown, and the file that it comes from: `tasks.md`, or else `tasks.yaml`. */
export function readPlanText(root: string, change: string): Source | undefined {
  const written = readTextFile(root, planFile(root, change))
  if (written) return { ...written, file: planName(root, change) }
  const file = projectPath(root, yamlPlanFile(root, change))
  const yaml = readTextFile(root, file)
  if (!yaml) return undefined
  const readTemplate = (name: string): string | undefined => readChecklistTemplate(root, name)
  const { plan, markdown } = parseYamlPlan({ text: yaml.text, file, change, readTemplate })
  return { text: markdown, file, yamlPlan: plan }
}

/** Edits the plan as it is on disk now, so that no edit made by hand meanwhile is lost. */
export function updatePlan(
  root: string,
  change: string,
  edit: (text: string, file: string) => string,
): Plan {
  const { text, encoding, yamlPlan } = requireSource(root, change)
  const file = planName(root, change)
  const edited = withoutEscapeCodes(edit(text, file))
  // Parsing comes first, so that an edit which breaks the plan is never written.
  const plan = parsePlan(edited, file)
  if (edited !== text || yamlPlan)
    writeTextFile(root, planFile(root, change), edited, encoding, { makesFolder: false })
  return plan
}

/** Sets statuses and ticks in the plan on disk. Each call parses the whole plan, so batch the edits. */
export function markPlan(root: string, change: string, edits: TaskEdit[]): Plan {
  return updatePlan(root, change, (text, file) => editTasks(text, file, edits))
}

/** Where cc-spec's later versions keep the plan. */
export function yamlPlanFile(root: string, change: string): string {
  return path.join(changeFolder(root, change), 'tasks.yaml')
}

function planName(root: string, change: string): string {
  return projectPath(root, planFile(root, change))
}

function readChecklistTemplate(root: string, name: string): string | undefined {
  if (/\p{Cc}/u.test(name)) return undefined
  const templates = path.join(root, SPEC_FOLDER, 'templates')
  const fileName = name.endsWith('.md') ? name : `${name}.md`
  const file = [path.join(templates, fileName), path.join(templates, 'checklists', fileName)].find(
    (candidate) => isInside(templates, candidate) && fs.existsSync(candidate),
  )
  return file && readTextFile(root, file)?.text
}

function requireSource(root: string, change: string): Source {
  const source = readPlanText(root, change)
  if (source) return source
  throw badInput({
    file: planName(root, change),
    message: msg('plan.missing', { change }),
    remedy: remedyForMissingPlan(unlessMissing(() => fs.readdirSync(changeFolder(root, change)))),
  })
}

function remedyForMissingPlan(files: string[] = []): Message {
  const markdown = files.find((name) => /^tasks?\.(md|markdown)(\.txt)?$/i.test(name))
  if (markdown && markdown !== 'tasks.md') return msg('plan.renameMarkdown', { file: markdown })
  const yaml = files.find((name) => /^tasks?\.ya?ml(\.txt)?$/i.test(name))
  if (yaml && yaml !== 'tasks.yaml') return msg('plan.renameYaml', { file: yaml })
  return msg('plan.missing.remedy')
}
