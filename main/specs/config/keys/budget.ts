import { numberFrom } from '../../yaml/values'
import { fields, section } from '../field'

const key = section({ en: 'Budgets', zh: '预算' })

const dollars = numberFrom(0, 1_000_000).optional()

/** Null is no limit. */
export const budget = fields({
  taskUsd: key('budget.task_usd', dollars, {
    en: [
      'For a task',
      'The estimated cost in dollars at which a task pauses and asks you.',
      'None',
    ],
    zh: ['每个任务', '估计费用达到这么多美元时，暂停并询问。', '无'],
  }).map((usd) => usd || null),
  changeUsd: key('budget.change_usd', dollars, {
    en: ['For a change', 'The same for all the tasks of a change together.', 'None'],
    zh: ['每个变更', '同上，按其所有任务合计。', '无'],
  }).map((usd) => usd || null),
})
