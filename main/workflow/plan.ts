import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '#contract/problem'
import type { FileReport, Language } from '#contract/workflow'
import type { Config } from '../specs/config'
import { capabilityOfDelta, walkFolder } from '../specs/documents'
import { changeFolder, hasPlan, planFile, projectPath } from '../specs/paths'
import { yamlPlanFile } from '../specs/plan/file'
import { parsePlan } from '../specs/plan/parse'
import { builtInTemplate, readTemplate, renderTemplate, templateFile } from '../specs/templates'
import { explained, problemsOf } from '../system/problem'
import { createDocument } from './documents'
import { templateValues } from './specify'

const SOURCES = { en: 'Follow what these files require:', zh: '遵循以下文件的要求：' }

/** The project's `tech_requirements_sources` that exist. */
export function requirementSources(root: string, config: Config): string[] {
  return config.requirementSources.filter((name) =>
    fs.statSync(path.join(root, name), { throwIfNoEntry: false })?.isFile(),
  )
}

/** Creates what a change lacks of `plan.md`, `tasks.md` and a delta spec. */
export function beginPlan(
  root: string,
  change: string,
  config: Config,
  language: Language,
): { files: FileReport[]; warnings: Problem[] } {
  const folder = changeFolder(root, change)
  const existing = walkFolder(folder).files
  const sources = requirementSources(root, config).map((name) => `- \`${name}\``)
  const values = {
    ...templateValues(change),
    sources: sources.length > 0 ? `${SOURCES[language]}\n\n${sources.join('\n')}` : '',
  }
  const create = (name: string, template: string) =>
    createDocument(root, path.join(folder, name), renderTemplate(template, values))

  // cc-spec calls the plan `design.md`.
  const files = [
    create(
      existing.includes('design.md') && !existing.includes('plan.md') ? 'design.md' : 'plan.md',
      readTemplate(root, 'plan', language),
    ),
  ]
  if (hasPlan(root, change)) {
    const kept = existing.includes('tasks.md') ? planFile(root, change) : yamlPlanFile(root, change)
    return { files: [...files, { path: projectPath(root, kept), outcome: 'kept' }], warnings: [] }
  }
  const { template, warnings } = tasksTemplate(root, language, values)
  files.push(create('tasks.md', template))
  if (!existing.some(capabilityOfDelta))
    files.push(create(`specs/${change}/spec.md`, readTemplate(root, 'delta', language)))
  return { files, warnings }
}

/** The tasks template that cc-spec installs is not a valid plan, even for cc-spec. */
function tasksTemplate(
  root: string,
  language: Language,
  values: Record<string, string>,
): { template: string; warnings: Problem[] } {
  const template = readTemplate(root, 'tasks', language)
  const file = projectPath(root, templateFile(root, 'tasks'))
  try {
    parsePlan(renderTemplate(template, values), file)
    return { template, warnings: [] }
  } catch (error) {
    const problem = problemsOf(error)[0]?.message ?? ''
    return {
      template: builtInTemplate('tasks', language),
      warnings: [{ code: 'bad_input', file, ...explained('template.notAPlan', { problem }) }],
    }
  }
}
