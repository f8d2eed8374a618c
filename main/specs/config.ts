import path from 'node:path'
import type { Problem } from '#contract/problem'
import { rememberLast } from '../system/memo'
import type { Config } from './config-model'
import { configSchema, type WrittenConfig } from './config-schema'
import { reportSurprises } from './config-surprises'
import { configOf } from './config-values'
import { Findings } from './findings'
import { configFile, projectPath } from './paths'
import { readTextFile } from './text-file'
import { parseYaml } from './yaml/parse'
import { warnOfTypos } from './yaml/typos'
import { validateYaml } from './yaml/validate'

export * from './config-model'

export const INCLUDE_FILE = '.worktreeinclude'

export const DEFAULT_CONFIG: Config = configOf(configSchema.parse({}), [])

export function readConfig(root: string): Config {
  const config = configIn(root, readTextFile(root, configFile(root))?.text ?? '')
  return { ...config, worktree: { ...config.worktree, include: readIncludePatterns(root) } }
}

const configIn = rememberLast((root: string, text: string) => {
  const { written, warnings } = parseConfig(root, text)
  return configOf(written, warnings)
})

/** `given` is what the text itself says, and `written` is that with the defaults. */
export function parseConfig(
  root: string,
  text: string,
): { given: unknown; written: WrittenConfig; warnings: Problem[] } {
  const findings = new Findings(projectPath(root, configFile(root)))
  const yaml = parseYaml(text, findings)
  const written = validateYaml(yaml, configSchema, findings)
  warnOfTypos(yaml, configSchema, findings)
  reportSurprises(written, yaml, findings)
  findings.throwIfProblems()
  return { given: yaml.value, written, warnings: findings.warnings() }
}

function readIncludePatterns(root: string): string[] {
  const lines = readTextFile(root, path.join(root, INCLUDE_FILE))?.text.split(/\r\n?|\n/) ?? []
  return lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'))
}
