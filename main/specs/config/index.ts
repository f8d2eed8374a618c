import fs from 'node:fs'
import path from 'node:path'
import { BUILT_IN_AGENT_IDS } from '#contract/agents'
import type { Problem } from '#contract/problem'
import { memoizeLast } from '../../system/memo'
import { badInput, explained } from '../../system/problem'
import { Findings, quote } from '../findings'
import { configFile, projectPath } from '../paths'
import { readTextFile } from '../text-file'
import { parseYaml, type ParsedYaml } from '../yaml/parse'
import { warnOfTypos } from '../yaml/typos'
import { keyPath, validateYaml } from '../yaml/validate'
import { agentNamed } from './agent-names'
import { configFields, configSchema } from './keys'
import { agentFields, requestedAgent } from './keys/agents'
import { gate } from './keys/gate'
import { writtenProfiles } from './keys/profiles'
import { scoring } from './keys/scoring'
import { reportMisplacedKeys } from './misplaced-keys'
import type { Config } from './model'

export { agentNamed, agentNames } from './agent-names'
export * from './model'

export const INCLUDE_FILE = '.worktreeinclude'

export const DEFAULT_CONFIG = configOf(configSchema.parse({}), [])

export function readConfig(root: string): Config {
  const file = configFile(root)
  const short = file.replace(/yaml$/, 'yml')
  if (short !== file && fs.existsSync(short))
    throw badInput({ file: projectPath(root, short), ...explained('config.twoFiles') })
  const config = configIn(root, readTextFile(root, file)?.text ?? '')
  return { ...config, worktree: { ...config.worktree, include: readIncludePatterns(root) } }
}

const configIn = memoizeLast((root: string, text: string) => {
  const { parsed, warnings } = parseConfig(root, text)
  return configOf(parsed, warnings)
})

function configOf(parsed: unknown, warnings: Problem[]): Config {
  const declared = configFields.read(parsed)
  return { ...declared, worktree: { ...declared.worktree, include: [] }, roles: null, warnings }
}

/**
 * `given` holds the values as the file has them. `parsed` holds them validated, with defaults
 * filled in.
 */
export function parseConfig(
  root: string,
  text: string,
): { given: unknown; parsed: unknown; warnings: Problem[] } {
  const findings = new Findings(projectPath(root, configFile(root)))
  const yaml = parseYaml(text, findings)
  const parsed = validateYaml(yaml, configSchema, findings)
  warnOfTypos(yaml, configSchema, findings)
  reportMisplacedKeys(yaml, findings)
  reportSuspiciousValues(parsed, yaml, findings)
  findings.throwIfProblems()
  return { given: yaml.value, parsed, warnings: findings.warnings() }
}

function readIncludePatterns(root: string): string[] {
  const lines = readTextFile(root, path.join(root, INCLUDE_FILE))?.text.split(/\r\n?|\n/) ?? []
  return lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'))
}

/** Reports values that have the right type but would not do what the user probably intended. */
function reportSuspiciousValues(parsed: unknown, yaml: ParsedYaml, findings: Findings): void {
  const requested = requestedAgent.read(parsed)
  if (!agentNamed({ customAgents: agentFields.customAgents.read(parsed) }, requested.name)) {
    findings.warn(
      yaml.lineOf(requested.path),
      explained('config.unknownAgent', { name: quote(requested.name), agents: BUILT_IN_AGENT_IDS }),
    )
  }

  const { checks, paths, detectsChecks } = gate.read(parsed)
  for (const name of detectsChecks ? [] : Object.keys(paths))
    if (!Object.hasOwn(checks, name))
      findings.warn(
        yaml.lineOf(['gate', 'paths', name]),
        explained('config.pathsOfNoCheck', { name: quote(name) }),
      )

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
