import { presetNamed } from '#contract/acp-presets'
import { BUILT_IN_AGENT_IDS, isBuiltInAgent, type BuiltInAgentId } from '#contract/agents'
import { msg } from '#contract/message'
import type { Config } from '../specs/config'
import { badInput, explained } from '../system/problem'
import { acpAgent, customAcpAgent } from './acp/acp-agent'
import { needsOf } from './acp/needs'
import type { AgentAdapter } from './adapter'
import { claudeAcp } from './claude/claude-acp'
import { claude } from './claude/claude-code'
import { codex } from './codex/codex'
import { customAgent } from './custom-agent'
import { gemini } from './gemini/gemini'
import type { HeadlessCli } from './headless/cli'
import { headlessAdapter } from './headless/headless-agent'
import type { HookServer } from './hook-server'
import { checkCli, type AgentCli } from './installation'
import type { Reviewer } from './one-shot'
import { openCode } from './opencode/opencode'
import { qwen } from './qwen/qwen'

const HEADLESS = { codex, opencode: openCode, gemini }

export const BUILT_IN_AGENTS: Record<BuiltInAgentId, AgentCli> = { claude, ...HEADLESS }

/** Undefined for an agent that has the terminal to itself. */
export function findHeadlessCli(agent: Config['agent']): HeadlessCli | undefined {
  const { name, command, protocol } = agent
  if (command) return protocol && customAcpAgent(name, command)
  if (isBuiltInAgent(name)) return name === 'claude' ? undefined : HEADLESS[name]
  if (name === 'qwen') return qwen
  if (name === 'claude-acp') return claudeAcp
  const preset = presetNamed(name)
  return preset && { ...acpAgent(preset), needs: needsOf(name) }
}

/** An agent that is asked for by name is never replaced by another. */
export function chooseAdapter(agent: Config['agent'], hooks: HookServer): AgentAdapter {
  const { name, command } = agent
  const headless = findHeadlessCli(agent)
  if (headless) return headlessAdapter(agent, headless, hooks)
  if (command) return customAgent(name, command, hooks)
  if (name !== 'claude')
    throw badInput({
      message: msg('agent.unknown', { name }),
      remedy: msg('agent.useOneOf', { agents: BUILT_IN_AGENT_IDS }),
    })
  return {
    name: claude.name,
    isSandboxed: true,
    check: (environment, cwd) => checkCli(claude, environment, cwd),
    launch: (launch) => claude.launch(launch, hooks),
    ask: claude.ask,
    trust: claude.trust,
  }
}

export function reviewerAdapter(agent: Config['agent'], hooks: HookServer): Reviewer {
  const adapter = chooseAdapter(agent, hooks)
  const { name } = agent
  if (adapter.ask) return { name, ask: adapter.ask.bind(adapter) }
  throw badInput(explained('agent.customReviewer', { name }))
}
