import { BUILT_IN_AGENT_IDS, isBuiltInAgent, type BuiltInAgentId } from '#contract/agents'
import { msg } from '#contract/message'
import type { Config } from '../specs/config'
import { badInput, explained } from '../system/problem'
import type { AgentAdapter } from './adapter'
import { claude } from './claude/claude-code'
import { codex } from './codex/codex'
import { customAgent } from './custom-agent'
import { gemini } from './gemini/gemini'
import type { HeadlessCli } from './headless/cli'
import type { HookServer } from './hook-server'
import { checkCli, type AgentCli } from './installation'
import type { Reviewer } from './one-shot'
import { openCode } from './opencode/opencode'

export const BUILT_IN_AGENTS: Record<BuiltInAgentId, AgentCli | (AgentCli & HeadlessCli)> = {
  claude,
  codex,
  opencode: openCode,
  gemini,
}

export function findHeadlessCli(id: string): HeadlessCli | undefined {
  const cli = isBuiltInAgent(id) && BUILT_IN_AGENTS[id]
  return cli && 'turn' in cli ? cli : undefined
}

/** An agent that is asked for by name is never replaced by another. */
export function chooseAdapter({ name, command }: Config['agent'], hooks: HookServer): AgentAdapter {
  if (command) return customAgent(name, command, hooks)
  if (!isBuiltInAgent(name))
    throw badInput({
      message: msg('agent.unknown', { name }),
      remedy: msg('agent.useOneOf', { agents: BUILT_IN_AGENT_IDS }),
    })
  const cli = BUILT_IN_AGENTS[name]
  return {
    name: cli.name,
    isSandboxed: cli.isSandboxed,
    check: (environment, cwd) => checkCli(cli, environment, cwd),
    launch: (launch) => cli.launch(launch, hooks),
    ask: cli.ask,
    trust: cli.trust,
  }
}

export function reviewerAdapter(agent: Config['agent'], hooks: HookServer): Reviewer {
  const adapter = chooseAdapter(agent, hooks)
  if (adapter.ask) return { name: agent.name, ask: adapter.ask.bind(adapter) }
  throw badInput(explained('agent.customReviewer', { name: agent.name }))
}
