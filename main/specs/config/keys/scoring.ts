import { z } from 'zod'
import { flag, listOf, numberFrom, word } from '../../yaml/values'
import { described, fields, section, unlisted } from '../field'
import { unread } from './values'

const key = section({ en: 'Scoring', zh: '评分' })

const threshold = numberFrom(0, 100).optional()

const KEYWORDS = {
  functionality: ['功能', '实现', '需求', 'feature', 'implement'],
  code_quality: ['代码', '规范', '重构', 'quality', 'lint', 'refactor'],
  test_coverage: ['测试', '覆盖', '用例', 'test', 'coverage'],
  documentation: ['文档', '注释', '类型', 'doc', 'comment', 'readme'],
}

function dimension(name: keyof typeof KEYWORDS, [en, zh]: [string, string], weight: number) {
  const schema = z.object({
    weight: described(numberFrom(0, 1_000_000).default(weight), {
      en: [`${en}: weight`, 'This dimension’s share of the score. Only the ratios matter.'],
      zh: [`${zh}：权重`, '它在得分中的占比。只有比例有意义。'],
    }),
    keywords: described(listOf(word).default(KEYWORDS[name]), {
      en: [`${en}: keywords`, 'A checklist item with one of these words counts in this dimension.'],
      zh: [`${zh}：关键词`, '含有其中任一词的检查项计入此维度。'],
    }),
    name: unread,
    description: unread,
  })
  return key(`scoring.dimensions.${name}`, schema.prefault({}))
}

// Before version 1.3 of cc-spec's format, the first two keys were under `checklist`.
export const scoring = fields({
  threshold: fields({
    value: key('scoring.pass_threshold', threshold, {
      en: ['Threshold', 'The score that each task needs, from 0 to 100.'],
      zh: ['阈值', '每个任务需要达到的得分，0 到 100。'],
    }),
    old: unlisted('checklist.pass_threshold', threshold),
  })
    .map(({ value, old }) => value ?? old ?? 80)
    .implies('scoring.pass_threshold', (value) => value),
  autoRetry: fields({
    value: key('scoring.auto_retry', flag.optional(), {
      en: ['Retry after scoring', 'Scoring a change runs its failing tasks again, once.'],
      zh: ['评分后重试', '为变更评分时，把未通过的任务再运行一次。'],
    }),
    old: unlisted('checklist.auto_retry', flag.optional()),
  })
    .map(({ value, old }) => value ?? old ?? false)
    .implies('scoring.auto_retry', (value) => value),
  dimensions: fields({
    functionality: dimension('functionality', ['Functionality', '功能'], 30),
    code_quality: dimension('code_quality', ['Code quality', '代码质量'], 25),
    test_coverage: dimension('test_coverage', ['Tests', '测试'], 25),
    documentation: dimension('documentation', ['Documentation', '文档'], 20),
  }),
})
