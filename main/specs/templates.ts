import { createHash } from 'node:crypto'
import path from 'node:path'
import type { Language } from '#contract/workflow'
import { SPEC_FOLDER } from './paths'
import { isChinese } from './plan/markdown/inline'
import { readTextFile } from './text-file'

/** The first four have cc-spec's names, so that its projects' own templates are found. */
export const TEMPLATE_NAMES = [
  'spec',
  'plan',
  'tasks',
  'checklist',
  'delta',
  'quick-delta',
] as const
export type TemplateName = (typeof TEMPLATE_NAMES)[number]

const BUILT_IN = import.meta.glob<string>('../../resources/templates/{en,zh}/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
})

const CHECKSUM_LINE = /^<!-- wavedeck:(\w+) .*-->\n/

export function templateFile(root: string, name: string): string {
  return path.join(root, SPEC_FOLDER, 'templates', `${name}-template.md`)
}

export function builtInTemplate(name: TemplateName, language: Language): string {
  const text = BUILT_IN[`../../resources/templates/${language}/${name}-template.md`]
  if (text === undefined) throw new Error(`There is no ${name} template in ${language}.`)
  return text
}

/** A copy for the project's templates folder. Its first line tells later whether it was edited. */
export function templateWithChecksum(name: TemplateName, language: Language): string {
  const text = builtInTemplate(name, language)
  return `<!-- wavedeck:${digest(text)} Edit this file to make it the project's own template. -->\n${text}`
}

/**
 * The project's custom template. An unedited copy of a built-in one is ignored, so that the current
 * built-in one applies.
 */
export function ownTemplate(root: string, name: string): string | undefined {
  const text = readTextFile(root, templateFile(root, name))?.text.replace(/\r\n?/g, '\n')
  const body = text?.replace(CHECKSUM_LINE, '')
  return body?.trim() && CHECKSUM_LINE.exec(text ?? '')?.[1] !== digest(body) ? body : undefined
}

export function readTemplate(root: string, name: TemplateName, language: Language): string {
  return ownTemplate(root, name) ?? builtInTemplate(name, language)
}

/** Fills `{{name}}`, and cc-spec's `{name}` and `$NAME`, in one pass. Other braces and dollars stay. */
export function renderTemplate(template: string, values: Record<string, string | number>): string {
  const filled = template.replace(
    /\{\{(\w+)\}\}|\{(\w+)\}|\$([A-Z_]+)\b/g,
    (placeholder, ...names: (string | undefined)[]) => {
      const name = names[0] ?? names[1] ?? names[2]?.toLowerCase() ?? ''
      return Object.hasOwn(values, name) ? String(values[name]) : placeholder
    },
  )
  // An empty value leaves a gap.
  return filled.replace(/\n{3,}/g, '\n\n')
}

/** The configured language, or else that of what the user has written. */
export function languageOf(configured: Language | null, sample: string): Language {
  return configured ?? (isChinese(sample) ? 'zh' : 'en')
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12)
}
