/**
 * The agents that need no configuration, each with its short name in the window. An id is also the
 * name of the agent's program. The compiler makes `main/agents/built-in.ts` declare each of them.
 */
export const BUILT_IN_AGENT_LABELS = {
  claude: 'Claude',
  codex: 'Codex',
  opencode: 'OpenCode',
  gemini: 'Gemini',
}

export type BuiltInAgentId = keyof typeof BUILT_IN_AGENT_LABELS
export const BUILT_IN_AGENT_IDS = Object.keys(BUILT_IN_AGENT_LABELS) as BuiltInAgentId[]

export function isBuiltInAgent(name: string): name is BuiltInAgentId {
  return Object.hasOwn(BUILT_IN_AGENT_LABELS, name)
}

/** The executor in which OpenCode does the work and Codex reviews it. */
export const CODEX_OVER_OPENCODE = 'codex+opencode'
