import type { Config } from '../specs/config'
import { badInput } from '../system/problem'
import type { AgentAdapter } from './adapter'
import { BUILT_IN_AGENTS, headlessCli } from './built-in'
import { ClaudeCode } from './claude/claude-code'
import { CustomAgent } from './custom-agent'
import { HeadlessAgent } from './headless/headless-agent'
import type { HookServer } from './hook-server'
import type { Reviewer } from './one-shot'

/** An agent that is asked for by name is never replaced by another. */
export function chooseAdapter({ name, command }: Config['agent'], hooks: HookServer): AgentAdapter {
  if (command) return new CustomAgent(name, command)
  if (name === 'claude') return new ClaudeCode(hooks)
  const cli = headlessCli(name)
  if (cli) return new HeadlessAgent(cli, hooks)
  throw badInput({
    message: `There is no agent named "${name}".`,
    remedy: `Use one of ${BUILT_IN_AGENTS.map(({ id }) => id).join(', ')}, or define it under agents.custom.`,
  })
}

export function reviewerAdapter(agent: Config['agent'], hooks: HookServer): Reviewer {
  const adapter = chooseAdapter(agent, hooks)
  if (adapter.ask) return { name: agent.name, ask: adapter.ask.bind(adapter) }
  throw badInput({
    message: `The reviewer is "${agent.name}", and a custom agent cannot give a verdict.`,
    remedy: 'Choose another, as with `wavedeck roles set reviewer=claude`.',
  })
}
