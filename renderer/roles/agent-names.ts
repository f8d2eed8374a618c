import { t } from 'i18next'

export const CLAUDE = 'claude'
/** The executor in which OpenCode works and Codex reviews. */
export const CODEX_OVER_OPENCODE = 'codex+opencode'

const BUILT_IN = [CLAUDE, 'codex', 'opencode', 'gemini'] as const

export function isBuiltIn(agent: string): agent is (typeof BUILT_IN)[number] {
  return BUILT_IN.some((id) => id === agent)
}

/** A custom agent goes by the name that the configuration gives it. */
export function agentName(agent: string): string {
  if (agent === CODEX_OVER_OPENCODE) return t('roles.pair')
  return isBuiltIn(agent) ? t(`roles.agents.${agent}`) : agent
}

export function agentOption(agent: string): { id: string; label: string } {
  return { id: agent, label: agentName(agent) }
}

/** The executor that a spawned `agent` would lead, if it would be a lead. */
export function ledBy(agent: string | undefined, executor: string): string | undefined {
  return agent === CLAUDE && executor !== CLAUDE ? executor : undefined
}
