import { ACP_PRESETS } from '#contract/acp-presets'
import { BUILT_IN_AGENT_IDS } from '#contract/agents'

/** A null command means a built-in agent or a preset. */
export interface AgentChoice {
  name: string
  command: string[] | null
  protocol?: 'acp'
  sandbox?: boolean
}

interface CustomAgents {
  customAgents: Record<string, Omit<AgentChoice, 'name'> & { command: string[] }>
}

/** A custom agent, or else one that Wavedeck knows. "Claude Code" and "gemini-cli" are understood. */
export function agentNamed({ customAgents }: CustomAgents, name: string): AgentChoice | undefined {
  const [key, custom] = entryNamed(customAgents, name) ?? []
  if (key && custom) return { name: key, ...custom }
  const plain = (text: string) => text.toLowerCase().replace(/[ _-]/g, '')
  const known = [...BUILT_IN_AGENT_IDS, ...Object.keys(ACP_PRESETS)].find((id) =>
    ['', 'code', 'cli'].some((ending) => plain(id) + ending === plain(name)),
  )
  return known ? { name: known, command: null } : undefined
}

/** Whether it is a custom program with no protocol, which reports only its exit code. */
export function isPlainCommand({ command, protocol }: AgentChoice): boolean {
  return command !== null && !protocol
}

/** The built-in and custom agents, plus the given presets. There are too many presets to list all. */
export function agentNames({ customAgents }: CustomAgents, presets: string[] = []): string[] {
  return [...new Set([...BUILT_IN_AGENT_IDS, ...presets, ...Object.keys(customAgents)])]
}

/** Looks for the exact name first, and then in any letter case. */
export function entryNamed<T>(record: Record<string, T>, name: string): [string, T] | undefined {
  const entries = Object.entries(record)
  return (
    entries.find(([key]) => key === name) ??
    entries.find(([key]) => key.toLowerCase() === name.toLowerCase())
  )
}
