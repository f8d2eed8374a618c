import { BUILT_IN_AGENT_IDS } from '#contract/agents'

/** A null command means one of the built-in agents. */
export interface AgentChoice {
  name: string
  command: string[] | null
}

interface CustomAgents {
  customAgents: Record<string, { command: string[] }>
}

/** A custom agent, or else a built-in one. "Claude Code" and "gemini-cli" are understood. */
export function agentNamed({ customAgents }: CustomAgents, name: string): AgentChoice | undefined {
  const [key, custom] = entryNamed(customAgents, name) ?? []
  if (key && custom) return { name: key, command: custom.command }
  const plain = name.toLowerCase().replace(/[ _-]/g, '')
  const builtIn = BUILT_IN_AGENT_IDS.find((id) => [id, `${id}code`, `${id}cli`].includes(plain))
  return builtIn ? { name: builtIn, command: null } : undefined
}

export function agentNames({ customAgents }: CustomAgents): string[] {
  return [...new Set([...BUILT_IN_AGENT_IDS, ...Object.keys(customAgents)])]
}

/** Looks for the exact name first, and then in any letter case. */
export function entryNamed<T>(record: Record<string, T>, name: string): [string, T] | undefined {
  const entries = Object.entries(record)
  return (
    entries.find(([key]) => key === name) ??
    entries.find(([key]) => key.toLowerCase() === name.toLowerCase())
  )
}
