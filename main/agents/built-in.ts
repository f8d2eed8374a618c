import { isBuiltInAgent, type BuiltInAgentId } from '#contract/agents'
import type { AgentCli } from './agent-cli'
import { claude } from './claude/claude'
import { codex } from './codex/codex'
import { gemini } from './gemini/gemini'
import type { HeadlessCli } from './headless/cli'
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
