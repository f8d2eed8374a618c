import { BUILT_IN_AGENT_IDS, CODEX_OVER_OPENCODE } from '#contract/agents'
import { msg } from '#contract/message'
import type { Roles } from '#contract/roles'
import { agentNamed, type Config } from '../../specs/config'
import { isPlainCommand } from '../../specs/config/agent-names'
import { quote } from '../../specs/findings'
import { badInput, explained } from '../../system/problem'

export const ROLE_NAMES = ['executor', 'reviewer', 'documenter', 'designer', 'tester'] as const
export type RoleName = (typeof ROLE_NAMES)[number]

export type AgentsConfig = Pick<Config, 'agent' | 'customAgents'>

export function defaultRoles({ agent }: AgentsConfig): Roles {
  return {
    executor: agent.name,
    reviewer: isPlainCommand(agent) ? 'claude' : agent.name,
    documenter: agent.name,
    designer: [agent.name],
  }
}

/** The roles among `entries`, which are as a person wrote them. One that is left empty is not set. */
export function readRoles(entries: [RoleName, unknown][], config: AgentsConfig): Partial<Roles> {
  const roles: Partial<Roles> = {}
  for (const [role, value] of entries) {
    const agents = namesIn(role, value).map((name) => agentFor(role, name, config))
    const [first] = agents
    if (first === undefined) continue
    if (role === 'designer') roles.designer = [...new Set(agents)]
    else if (agents.length === 1) roles[role] = first
    else throw badInput(explained('roles.notAList', { role }))
  }
  return roles
}

function namesIn(role: RoleName, value: unknown): string[] {
  const names = [value ?? []].flat().flatMap((item: unknown) => {
    if (typeof item === 'string') return item.split(/[,，]/)
    throw badInput(explained('roles.notAName', { role }))
  })
  return names.map((name) => name.trim()).filter(Boolean)
}

function agentFor(role: RoleName, written: string, config: AgentsConfig): string {
  const pair = role === 'executor' ? [CODEX_OVER_OPENCODE] : []
  const plain = simplified(written)
  const agent = agentNamed(config, written) ?? agentNamed(config, plain)
  if (agent) return agent.name
  if (pair.includes(plain)) return plain
  const choices = new Set([...BUILT_IN_AGENT_IDS, ...pair, ...Object.keys(config.customAgents)])
  throw badInput({
    message: msg('roles.wrongAgent', { role, agent: quote(written) }),
    remedy: msg('agent.useOneOf', { agents: [...choices] }),
  })
}

/** Makes `Claude Code` and `claude-code`, or `schemaVersion` and `schema_version`, the same. */
export function simplified(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '')
}

export function parseAssignment(text: string): [RoleName, string] {
  // The tester alone may be left empty, which gives the role back to each task's own agent.
  const [, key = '', value = ''] =
    /^([^=]*)=(.*[^\s,].*)$/s.exec(text) ?? /^(tester)=$/i.exec(text) ?? []
  const role = ROLE_NAMES.find((name) => name === key.trim().toLowerCase())
  if (role) return [role, value]
  throw badInput(explained('roles.badAssignment', { text: quote(text), roles: [...ROLE_NAMES] }))
}
