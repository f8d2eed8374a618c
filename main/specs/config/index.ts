import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '#contract/problem'
import { memoizeLast } from '../../system/memo'
import { badInput, explained } from '../../system/problem'
import { Findings } from '../findings'
import { configFile, projectPath } from '../paths'
import { readTextFile } from '../text-file'
import { parseYaml } from '../yaml/parse'
import { warnOfTypos } from '../yaml/typos'
import { validateYaml } from '../yaml/validate'
import { configFields, configSchema } from './keys'
import { reportMisplacedKeys } from './misplaced-keys'
import type { Config } from './model'
import { reportSuspiciousValues } from './suspicious-values'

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
