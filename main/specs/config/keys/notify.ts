import { z } from 'zod'
import { fields, section } from '../field'
import { textOrNull } from './values'

const key = section({ en: 'Notifications', zh: '通知' })

export const notify = fields({
  command: key('notify.command', z.string().optional(), {
    en: [
      'Notification command',
      'A shell command that runs when something needs you or a run ends. It gets the event as JSON on stdin.',
    ],
    zh: [
      '通知命令',
      '有事需要你处理或运行结束时执行的 shell 命令。事件以 JSON 形式从标准输入传入。',
    ],
  }).map(textOrNull),
})
