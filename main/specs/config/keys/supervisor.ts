import { flag, numberFrom, oneOf, wholeNumberFrom, word } from '../../yaml/values'
import { fields, section } from '../field'
import { inMilliseconds, pathInProject, textOrNull } from './values'

const key = section({ en: 'Supervisor', zh: '监督者' })

export const supervisor = fields({
  enabled: key('supervisor.enabled', flag.default(false), {
    en: ['Review every task', 'Work passes only once the reviewer approves it.'],
    zh: ['审查每个任务', '工作须经审查者批准才算通过。'],
  }),
  model: key('supervisor.model', word.optional(), {
    en: ['Model', 'The model that reviews.', 'Your own'],
    zh: ['模型', '负责审查的模型。', '你自己的设置'],
  }).map(textOrNull),
  context: key('supervisor.context', oneOf(['fresh', 'fork']).default('fresh'), {
    en: ['Context', 'With `fork`, the supervisor also sees the agent’s conversation.'],
    zh: ['上下文', '设为 `fork` 时，它还能看到智能体的对话。'],
  }),
  maxIterations: key('supervisor.max_iterations', wholeNumberFrom(1, 100).default(20), {
    en: ['Refusals', 'How many refusals a task may get before it counts as failed.'],
    zh: ['拒绝次数', '任务被判为失败前最多可被拒绝的次数。'],
  }),
  timeoutMs: key('supervisor.timeout_seconds', numberFrom(0.1, 3600).default(600), {
    en: ['Time limit', 'Seconds that one review may take.'],
    zh: ['时间限制', '单次审查最多可用的秒数。'],
  }).map(inMilliseconds),
})

export const planning = fields({
  enabled: key('supervisor.planning.enabled', flag.default(true), {
    en: ['Read planning files', 'Reads the plan, findings and progress that an agent keeps.'],
    zh: ['读取规划文件', '智能体维护的计划、发现和进度。'],
  }),
  autoInit: key('supervisor.planning.auto_init', flag.default(false), {
    en: ['Create planning files', 'Gives every task planning files to fill in.'],
    zh: ['创建规划文件', '为每个任务提供一套待填写的文件。'],
  }),
  requireComplete: key('supervisor.planning.require_complete', flag.default(false), {
    en: ['Require a complete plan', 'Sends work back while its plan has an unfinished phase.'],
    zh: ['要求计划完成', '有未完成的阶段时拒绝该工作。'],
  }),
  /** Relative to a worktree. */
  files: fields({
    taskPlan: key('supervisor.planning.files.task_plan', pathInProject.default('task_plan.md'), {
      en: ['Plan file', 'Where an agent keeps its goal and phases.'],
      zh: ['计划文件', '智能体记录目标和阶段的位置。'],
    }),
    findings: key('supervisor.planning.files.findings', pathInProject.default('findings.md'), {
      en: ['Findings file', 'Where an agent keeps what it has learnt.'],
      zh: ['发现文件', '智能体记录所得发现的位置。'],
    }),
    progress: key('supervisor.planning.files.progress', pathInProject.default('progress.md'), {
      en: ['Progress file', 'Where an agent logs what it has done.'],
      zh: ['进度文件', '智能体记录已做工作的位置。'],
    }),
  }),
}).map((planning) =>
  planning.enabled ? planning : { ...planning, autoInit: false, requireComplete: false },
)
