import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { FileReport } from '#contract/workflow'
import { Findings } from '../../specs/findings'
import { configFile, projectPath } from '../../specs/paths'
import { readTextFile, writeTextFile } from '../../specs/text-file'
import { parseYaml } from '../../specs/yaml/parse'
import { patchYaml, type Patch } from '../../specs/yaml/patch'
import { listOf, word } from '../../specs/yaml/values'
import { saveBeside } from './place-file'
import { findTool, type Tool } from './tools'

const anything = z.unknown().optional()
const names = listOf(word).optional().catch(undefined)

/** Without defaults, since set-up must tell a key that is missing from one that has its default. */
const writtenSchema = z.object({
  agent: anything,
  agents: z.object({ enabled: names }).prefault({}),
  subagent: z
    .object({
      max_concurrent: anything,
      schedule: anything,
      common: z.object({ permissionMode: anything, allow: names }).prefault({}),
    })
    .prefault({}),
  worktree: z.object({ setup: z.string().optional() }).prefault({}),
  gate: z.object({ checks: z.record(z.string(), z.string()).default({}) }).prefault({}),
})
export type WrittenKeys = z.infer<typeof writtenSchema>

/** Call this only after the configuration has been validated. */
export function readWrittenKeys(root: string): WrittenKeys {
  const file = configFile(root)
  const text = readTextFile(root, file)?.text ?? ''
  return writtenSchema.parse(parseYaml(text, new Findings(projectPath(root, file))).value)
}

/** As they are written. Before version 1.2, cc-spec named just one tool, under `agent`. */
export function enabledNames({ agents, agent }: WrittenKeys): string[] {
  return agents.enabled ?? (typeof agent === 'string' && findTool(agent) ? [agent] : [])
}

/** The new `agents.enabled`, or undefined if it has all of these already. */
export function enabling(written: WrittenKeys, tools: Tool[]): string[] | undefined {
  const enabled = enabledNames(written)
  const known = new Set(enabled.map(findTool))
  const added = tools.filter((tool) => !known.has(tool)).map(({ id }) => id)
  return added.length > 0 ? [...enabled, ...added] : undefined
}

export function patchConfig(root: string, patch: Patch, { save = false } = {}): FileReport {
  const file = configFile(root)
  const path = projectPath(root, file)
  const current = readTextFile(root, file)
  const text = patchYaml(current?.text ?? '', patch, path)
  if (current && text.trimEnd() === current.text.trimEnd()) return { path, outcome: 'unchanged' }
  const valueOf = (yaml: string) => parseYaml(yaml, new Findings(path)).value
  if (!keepsTheRest(valueOf(current?.text ?? ''), valueOf(text), patch))
    return { path, outcome: 'kept', note: msg('setup.hidesAlias') }
  const note = save ? saveBeside(root, file) : undefined
  writeTextFile(root, file, text, current?.encoding)
  return { path, outcome: current ? 'updated' : 'created', note }
}

/** Whether every value that the patch does not name is still there. */
function keepsTheRest(before: unknown, after: unknown, patch: unknown): boolean {
  if (!isSection(before)) return patch !== undefined || isDeepStrictEqual(before, after)
  const child = (section: unknown, key: string) => (isSection(section) ? section[key] : undefined)
  return Object.entries(before).every(([key, value]) =>
    keepsTheRest(value, child(after, key), child(patch, key)),
  )
}

function isSection(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
