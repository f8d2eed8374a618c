import type { ScoringConfig } from '../../specs/config'
import type { Task } from '../../specs/plan/model'
import { dimensionOf } from '../dimensions'

/** A bare "format" is as often the name of a function. */
const FORMATTING =
  /\b(re-?format\w*|formatt(ing|er)|format (the|all|every|code)|white-?space|(blank|empty) lines?|new ?lines?|line (end(ing)?|break)s?|(re-?)?indent\w*|spacing|lint\w*|code style|tidy|prettier|eslint|gofmt|rustfmt|ruff|pep ?8)\b|格式化|排版|缩进|空行|空白|换行/i
const COMMENTS =
  /\b(docs?|document\w*|docstrings?|(js|ts|go|rust)docs?|comment\w*|annotat\w*|explain\w*|clarif\w*|typos?|spelling|licen[cs]e|copyright|spdx|deprecat\w*|todos|fixmes)\b|文档|注释|错别字|版权|许可/i

export function isAboutFormatting(task: Task, scoring: ScoringConfig): boolean {
  return isAbout(task, FORMATTING, scoring)
}

export function isAboutComments(task: Task, scoring: ScoringConfig): boolean {
  return isAbout(task, COMMENTS, scoring)
}

/** Many tasks have an item about their documentation, which does not count while another asks for functionality. */
function isAbout(task: Task, subject: RegExp, scoring: ScoringConfig): boolean {
  if (subject.test(task.name)) return true
  const items = task.checklist.filter(({ skipped }) => !skipped)
  if (items.length === 0) return subject.test(task.description)
  const others = items.filter(({ text, heading }) => !subject.test(`${heading ?? ''} ${text}`))
  return (
    others.length < items.length &&
    others.every((item) => dimensionOf(item, scoring) !== 'functionality')
  )
}
