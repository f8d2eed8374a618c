import { BUILT_IN_AGENT_IDS, isBuiltInAgent } from '#contract/agents'
import { msg } from '#contract/message'
import type { Config } from '../specs/config'
import { badInput } from '../system/problem'
import type { AgentAdapter } from './adapter'
import { BUILT_IN_AGENTS } from './built-in'
import { CustomAgent } from './custom-agent'
import type { HookServer } from './hook-server'
import type { Reviewer } from './one-shot'

/** An agent that is asked for by name is never replaced by another. */
export function chooseAdapter({ name, command }: Config['agent'], hooks: HookServer): AgentAdapter {
  if (command) return new CustomAgent(name, command)
  if (isBuiltInAgent(name)) return BUILT_IN_AGENTS[name].createAdapter(hooks)
  throw badInput({
    message: msg('agent.unknown', { name }),
    remedy: msg('agent.useOneOf', { agents: BUILT_IN_AGENT_IDS }),
  })
}

export function reviewerAdapter(agent: Config['agent'], hooks: HookServer): Reviewer {
  const adapter = chooseAdapter(agent, hooks)
  if (adapter.ask) return { name: agent.name, ask: adapter.ask.bind(adapter) }
  throw badInput({
    message: msg('agent.customReviewer', { name: agent.name }),
    remedy: msg('agent.customReviewer.remedy'),
  })
}
