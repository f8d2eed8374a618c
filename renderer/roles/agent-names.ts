import { t } from 'i18next'
import { presetNamed } from '#contract/acp-presets'
import { BUILT_IN_AGENT_LABELS, CODEX_OVER_OPENCODE, isBuiltInAgent } from '#contract/agents'

export const CLAUDE = 'claude'

/** A custom agent goes by the name that the configuration gives it. */
export function agentName(agent: string): string {
  if (agent === CODEX_OVER_OPENCODE) return t('roles.pair')
  return isBuiltInAgent(agent) ? BUILT_IN_AGENT_LABELS[agent] : (presetNamed(agent)?.name ?? agent)
}

export function agentOption(agent: string): { id: string; label: string } {
  return { id: agent, label: agentName(agent) }
}

/**
 * The executor that a spawned `agent` would delegate to, or undefined if it would edit by itself.
 */
export function ledBy(agent: string | undefined, executor: string): string | undefined {
  return agent === CLAUDE && executor !== CLAUDE ? executor : undefined
}
