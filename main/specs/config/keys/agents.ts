import { z } from 'zod'
import { msg } from '#contract/message'
import { flag, mustBe, oneOf, wholeNumberFrom, word } from '../../yaml/values'
import { agentNamed, type AgentChoice } from '../agent-names'
import { described, fields, section, unlisted } from '../field'

const key = section({ en: 'Agents', zh: '智能体' })

const COMMAND = mustBe(msg('yaml.command'))
const command = z.array(word, COMMAND).refine(([program]) => Boolean(program?.trim()), COMMAND)
const customAgent = z.object({
  command: described(command, {
    en: ['Command', 'The program and its arguments, one per line. No shell is used.'],
    zh: ['命令', '程序及其参数，每行一个。不经过 shell。'],
  }),
  protocol: described(oneOf(['acp']).optional(), {
    en: ['Protocol', 'With `acp`, the program speaks the Agent Client Protocol.'],
    zh: ['协议', '设为 `acp` 时，它使用 Agent Client Protocol。'],
  }),
  sandbox: described(flag.optional(), {
    en: [
      'In the sandbox',
      'Whether the whole program runs in the sandbox. With `acp` it does by default, and `true` also allows its commands unasked.',
    ],
    zh: [
      '在沙箱中运行',
      '整个程序是否在沙箱中运行。使用 `acp` 时默认如此；设为 `true` 时，它的命令还无需确认。',
    ],
  }),
})
const customAgents = key('agents.custom', z.record(z.string(), customAgent).default({}), {
  en: [
    'Custom agents',
    'Any program can be an agent. With no protocol, exit code 0 ends its turn.',
  ],
  zh: ['自定义智能体', '任何程序都可以作为智能体。未设置协议时，退出码 0 表示本轮结束。'],
})

/**
 * The agent's name as it is configured. It is not yet checked against the agents that Wavedeck can
 * run.
 */
export const requestedAgent = fields({
  name: key('agents.default', word.optional(), {
    en: ['Default agent', 'The agent that runs your work, unless a roles file names another.'],
    zh: ['默认智能体', '运行你启动的工作，并担任角色文件未指定的所有角色。'],
  }),
  /** What `agents.default` was called before version 1.2 of cc-spec's format. */
  oldName: unlisted('agent', z.string().optional()),
}).map(({ name, oldName }) => ({
  name: (name ?? oldName)?.trim() || 'claude',
  path: name === undefined ? ['agent'] : ['agents', 'default'],
}))

export const skipPermissions = key('agents.skip_permissions', flag.default(false), {
  en: ['Skip permissions', 'Agents never ask before they act.'],
  zh: ['跳过权限确认', '智能体行动前从不询问。'],
})

const model = described(word, {
  en: ['Model', 'The model that this agent is started with.'],
  zh: ['模型', '启动此智能体时使用的模型。'],
})

export const agentFields = {
  agent: fields({ requestedAgent, customAgents })
    .map(
      (file): AgentChoice =>
        agentNamed(file, file.requestedAgent.name) ?? { name: 'claude', command: null },
    )
    .implies('agents.default', ({ name }) => name),
  customAgents,
  sandbox: key('agents.sandbox', flag.default(true), {
    en: ['Sandbox', 'Commands run unasked, and cannot write outside their worktree.'],
    zh: ['沙箱', '命令无需确认即可运行，且不能写入其工作树之外。'],
  }),
  /** Models by agent name, for agents that cannot use the model that a profile names. */
  models: key('agents.models', z.record(z.string(), model).default({}), {
    en: [
      'Models of other agents',
      'The model of each agent but the default one, by its name, such as `codex`.',
    ],
    zh: ['其他智能体的模型', '按智能体名称设置，如 `codex`。'],
  }),
  maxConcurrent: key('subagent.max_concurrent', wholeNumberFrom(1, 100).default(5), {
    en: ['Agents at once', 'How many agents work at once. Any more wait in a queue.'],
    zh: ['同时运行的智能体数', '超出的会排队等待。'],
  }),
  schedule: key('subagent.schedule', oneOf(['waves', 'eager']).default('waves'), {
    en: [
      'Schedule',
      'With `waves`, a task waits for all earlier waves. With `eager`, only for wave 0 and the tasks that it needs.',
    ],
    zh: ['调度', '设为 `eager` 时，任务只等待波次 0 和它的依赖。'],
  }),
}
