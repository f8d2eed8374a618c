import { BUILT_IN_AGENT_IDS } from '#contract/agents'
import { msg } from '#contract/message'
import { quote, type Findings } from '../findings'
import type { ParsedYaml } from '../yaml/parse'
import { keyPath } from '../yaml/validate'
import { agentNamed } from './agent-names'
import { agentFields, requestedAgent } from './keys/agents'
import { writtenProfiles } from './keys/profiles'
import { scoring } from './keys/scoring'

/** Reports values that have the right type but would not do what the user probably intended. */
export function reportSuspiciousValues(
  parsed: unknown,
  yaml: ParsedYaml,
  findings: Findings,
): void {
  const requested = requestedAgent.read(parsed)
  if (!agentNamed({ customAgents: agentFields.customAgents.read(parsed) }, requested.name)) {
    findings.warn(
      yaml.lineOf(requested.path),
      msg('config.unknownAgent', { name: quote(requested.name) }),
      msg('config.unknownAgent.remedy', { agents: BUILT_IN_AGENT_IDS }),
    )
  }

  const { common, named } = writtenProfiles.read(parsed)
  const timeouts = [
    { path: ['subagent', 'common', 'timeout'], timeout: common.timeout },
    ...Object.entries(named).map(([name, { timeout }]) => ({
      path: ['subagent', 'profiles', name, 'timeout'],
      timeout,
    })),
  ]
  for (const { path, timeout } of timeouts) {
    if (!timeout || timeout >= 1000) continue
    findings.warn(
      yaml.lineOf(path),
      msg('config.tinyTimeout', { name: keyPath(path), timeout }),
      msg('config.tinyTimeout.remedy', { seconds: timeout, milliseconds: timeout * 1000 }),
    )
  }

  if (Object.values(scoring.read(parsed).dimensions).every(({ weight }) => weight === 0)) {
    findings.problem(
      yaml.lineOf(['scoring', 'dimensions']),
      msg('config.noWeights'),
      msg('config.noWeights.remedy'),
    )
  }
}
