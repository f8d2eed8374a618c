import { listOf, oneOf } from '../../yaml/values'
import { section } from '../field'
import { pathInProject } from './values'

const key = section({ en: 'Planning', zh: '规划' })

const RULE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md']

export const planFields = {
  /** Null follows the language that each change is written in. */
  language: key('language', oneOf(['en', 'zh']).optional(), {
    en: ['Language', 'The language of templates and reports.', 'Each change’s own'],
    zh: ['语言', '用于模板和报告。', '跟随各个变更'],
  }).map((language) => language ?? null),
  requirementSources: key('tech_requirements_sources', listOf(pathInProject).default(RULE_FILES), {
    en: ['Rules for plans', 'Files that a plan must respect, one per line.'],
    zh: ['计划须遵守的规则', '计划必须遵守的文件，每行一个。'],
  }),
}
