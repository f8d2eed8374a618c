import { z } from 'zod'
import { msg } from '#contract/message'
import { mustBe } from '../../yaml/values'
import { fields, section } from '../field'
import { textOrNull } from './values'

const key = section({ en: 'Commits', zh: '提交' })

const PLACEHOLDERS = ['type', 'summary', 'name', 'id', 'change']

const template = z
  .string()
  .refine(
    (text) =>
      [...text.matchAll(/\{\{(.*?)\}\}/g)].every(([, name = '']) => PLACEHOLDERS.includes(name)),
    mustBe(
      msg('yaml.commitTemplate', { known: PLACEHOLDERS.map((name) => `{{${name}}}`).join(', ') }),
    ),
  )

export const commit = fields({
  template: key('commit.template', template.optional(), {
    en: [
      'Message template',
      'The template of a commit message, used when the agent wrote none.',
      'The repository’s convention',
    ],
    zh: ['提交说明模板', '智能体没有写提交说明时，用它来生成。', '沿用仓库的惯例'],
  }).map(textOrNull),
})
