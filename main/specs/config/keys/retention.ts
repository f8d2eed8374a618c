import { wholeNumberFrom } from '../../yaml/values'
import { fields, section } from '../field'

const key = section({ en: 'Retention', zh: '保留期限' })

const days = wholeNumberFrom(1, 3650)

export const keepDays = fields({
  logs: key('logs.keep_days', days.default(7), {
    en: ['Logs', 'Days for which agents’ output is kept.'],
    zh: ['日志', '智能体输出的保留天数。'],
  }),
  snapshots: key('snapshots.keep_days', days.default(30), {
    en: ['Snapshots', 'Days for which you can rewind or restore.'],
    zh: ['快照', '可以回退或恢复的天数。'],
  }),
})
