import path from 'node:path'
import type { Language } from '#contract/workflow'
import type { Config } from '../specs/config'
import { changeFolder } from '../specs/paths'
import { languageOf } from '../specs/templates'
import { readTextFile } from '../specs/text-file'

/**
 * Decided by the proposal's headings, or else the plan's. Body text is ignored, since it may quote
 * another language.
 */
export function changeLanguage(root: string, change: string, config: Config): Language {
  if (config.language) return config.language
  const read = (name: string) =>
    readTextFile(root, path.join(changeFolder(root, change), name))?.text
  const headings = (read('proposal.md') ?? read('tasks.md') ?? '').match(/^#{2,3} .*/gm) ?? []
  const chinese = headings.filter((heading) => languageOf(null, heading) === 'zh')
  return chinese.length * 2 > headings.length ? 'zh' : 'en'
}
