import path from 'node:path'
import type { Conversion } from '../../specs/import/conversion'
import type { Source } from '../../specs/import/formats'
import { nameFrom } from '../../specs/name-from'
import { headingOn } from '../../specs/plan/markdown/headings'
import { scanLines } from '../../specs/plan/markdown/lines'

/** Names of files and folders that say nothing about the feature. */
const GENERIC =
  /^\.?(?:tasks?|todos?|plans?|planning|prd|issues|lists?|specs?|docs?|changes|scripts|notes|readme|kiro|taskmaster|beads|ralph|claude|superpowers|downloads|desktop|documents|te?mp|implementation[-_ ](?:plan|tasks))$/i
const BOILERPLATE =
  /\b(?:implementation (?:plan|tasks)|task list)\b|^\W*(?:tasks?|plan)\s*(?:[:：–—]|- |for\b|$)|\b(?:tasks|plan)\s*$|实施计划|实现计划|任务(?:列表|清单)|^任务\s*[:：]/gi
const DATE_OR_NUMBER = /^(?:\d{4}-\d\d-\d\d|\d+)-/

/** A change's name, from whichever of a source's names first says what the feature is. */
export function suggestName(root: string, source: Source, conversion?: Conversion): string {
  const { dir, name: stem } = path.parse(source.path)
  const specific = (name: string) => (GENERIC.test(name) ? '' : name.replace(DATE_OR_NUMBER, ''))
  const isMarkdown = !/\.jsonl?$/i.test(source.path)
  const title = isMarkdown ? titleOf(source.files[0]?.text ?? '').replace(BOILERPLATE, ' ') : ''
  const folder = specific(path.basename(dir))
  // spec-kit, Kiro and OpenSpec name a feature's folder after it. A plan lies among other plans.
  const own = GENERIC.test(stem) ? [folder, title] : [title, specific(stem), folder]
  // A backlog with no name is the whole project's, whereas a list is about its first task.
  const last = isMarkdown ? conversion?.tasks[0]?.name : `${path.basename(root)} backlog`
  const names = [conversion?.name, ...own, last].map((name) => nameFrom(name ?? '', ''))
  return names.find(Boolean) ?? 'imported'
}

function titleOf(text: string): string {
  const headings = scanLines(text).lines.map(headingOn)
  return headings.find((heading) => heading?.level === 1)?.text ?? ''
}
