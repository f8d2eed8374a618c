import { BUILT_IN_AGENT_IDS } from '#contract/agents'
import { explained } from '../../system/problem'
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
      explained('config.unknownAgent', { name: quote(requested.name), agents: BUILT_IN_AGENT_IDS }),
    )
  }

  const { common, named } = writtenProfiles.read(parsed)
  const profiles = [
    [['common'], common] as const,
    ...Object.entries(named).map(([name, profile]) => [['profiles', name], profile] as const),
  ]
  for (const [place, { timeout }] of profiles) {
    const path = ['subagent', ...place, 'timeout']
    if (!timeout || timeout >= 1000) continue
    findings.warn(
      yaml.lineOf(path),
      explained('config.tinyTimeout', {
        name: keyPath(path),
        timeout,
        seconds: timeout,
        milliseconds: timeout * 1000,
      }),
    )
  }

  if (Object.values(scoring.read(parsed).dimensions).every(({ weight }) => weight === 0)) {
    findings.problem(yaml.lineOf(['scoring', 'dimensions']), explained('config.noWeights'))
  }
}
