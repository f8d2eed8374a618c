import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import type { Flag } from '#contract/flag'
import { msg } from '#contract/message'
import { parseJson } from '../../system/json'
import { oneLine } from '../../system/text'

export const MANIFEST = 'package.json'

/** Tools that keep their configuration in the manifest. */
export const TOOL_KEYS = [
  'jest',
  'vitest',
  'mocha',
  'ava',
  'c8',
  'nyc',
  'eslintConfig',
  'eslintIgnore',
]

const manifestSchema = z.looseObject({ scripts: z.record(z.string(), z.string()).catch({}) })
export type Manifest = z.infer<typeof manifestSchema>

export function parseManifest(text: string | undefined): Manifest {
  return parseJson(text ?? '', manifestSchema) ?? { scripts: {} }
}

/** Edits to the scripts that the checks reach, and to their tools' settings. A new dependency is neither. */
export function flagManifest(
  file: string,
  before: Manifest,
  after: Manifest,
  reached: Set<string>,
): Flag[] {
  const names = new Set([...Object.keys(before.scripts), ...Object.keys(after.scripts)])
  const scripts = [...names].filter(
    (name) => reached.has(name) && before.scripts[name] !== after.scripts[name],
  )
  const tools = TOOL_KEYS.filter((key) => !isDeepStrictEqual(before[key], after[key]))
  const shown = (script: string | undefined) =>
    script === undefined ? msg('flag.noScript') : `\`${oneLine(script, 120)}\``
  return [
    ...scripts.map((name): Flag => {
      const [from, to] = [shown(before.scripts[name]), shown(after.scripts[name])]
      return {
        kind: 'script_changed',
        file,
        text: msg('flag.scriptChanged', { name, file, from, to }),
      }
    }),
    ...tools.map((key): Flag => ({
      kind: 'check_config_changed',
      file,
      text: msg('flag.settingsChanged', { tool: key, file }),
    })),
  ]
}
