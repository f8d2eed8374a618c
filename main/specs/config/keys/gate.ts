import { z } from 'zod'
import { numberFrom, wholeNumberFrom } from '../../yaml/values'
import { described, fields, section } from '../field'
import { inMilliseconds, MAX_SECONDS } from './values'

const key = section({ en: 'The gate', zh: '关卡' })

const check = described(z.string(), {
  en: ['Command', 'It runs on each task’s commit, and on the merged result.'],
  zh: ['命令', '在每个任务的提交上运行，也在合并结果上运行。'],
})

export const gate = fields({
  checks: key('gate.checks', z.record(z.string(), check).default({}), {
    en: ['Checks', 'Shell commands that must exit with 0 before work passes.'],
    zh: ['检查', '这些 shell 命令都以 0 退出，工作才算通过。'],
  }).map((checks) =>
    Object.fromEntries(Object.entries(checks).filter(([, command]) => command.trim() !== '')),
  ),
  maxRounds: key('gate.max_rounds', wholeNumberFrom(1, 100).default(3), {
    en: ['Rounds', 'How often a task may be checked before it counts as failed.'],
    zh: ['轮数', '任务被判为失败前最多可检查的次数。'],
  }),
  maxParallel: key('gate.max_parallel', wholeNumberFrom(1, 100).default(2), {
    en: ['Commands at once', 'For set-up commands and checks together.'],
    zh: ['同时运行的命令数', '准备命令和检查合并计算。'],
  }),
  timeoutMs: key('gate.timeout_seconds', numberFrom(0.1, MAX_SECONDS).default(600), {
    en: ['Time limit', 'Seconds that one command may take.'],
    zh: ['时间限制', '单条命令最多可用的秒数。'],
  }).map(inMilliseconds),
})
