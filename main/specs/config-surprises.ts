import { BUILT_IN_AGENT_NAMES } from './config-model'
import type { WrittenConfig } from './config-schema'
import { agentOf, requestedAgent } from './config-values'
import { quote, type Findings } from './findings'
import type { ParsedYaml } from './yaml/parse'
import { keyPath } from './yaml/validate'

/** Values of the right type that would not do what their writer meant. */
export function reportSurprises(
  written: WrittenConfig,
  yaml: ParsedYaml,
  findings: Findings,
): void {
  const requested = requestedAgent(written)
  if (!agentOf(written)) {
    findings.warn(
      yaml.lineOf(written.agents.default === undefined ? ['agent'] : ['agents', 'default']),
      `Wavedeck cannot run the agent ${quote(requested)}, so Claude Code runs the tasks.`,
      `Set agents.default to one of ${BUILT_IN_AGENT_NAMES.join(', ')}, or give this agent a command under agents.custom.`,
    )
  }

  const { common, profiles } = written.subagent
  const timeouts = [
    { path: ['subagent', 'common', 'timeout'], timeout: common.timeout },
    ...Object.entries(profiles).map(([name, { timeout }]) => ({
      path: ['subagent', 'profiles', name, 'timeout'],
      timeout,
    })),
  ]
  for (const { path, timeout } of timeouts) {
    if (!timeout || timeout >= 1000) continue
    findings.warn(
      yaml.lineOf(path),
      `${keyPath(path)} is in milliseconds, so ${timeout} is less than a second.`,
      `For ${timeout} seconds, write ${timeout * 1000}.`,
    )
  }

  if (Object.values(written.scoring.dimensions).every(({ weight }) => weight === 0)) {
    findings.problem(
      yaml.lineOf(['scoring', 'dimensions']),
      'Every weight in scoring.dimensions is 0, so nothing could be scored.',
      'Give at least one dimension a weight above 0.',
    )
  }
}
