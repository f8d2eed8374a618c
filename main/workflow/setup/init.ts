import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import type { Setup } from '#contract/requests/workflow'
import type { FileReport } from '#contract/workflow'
import type { Checkout } from '../../git/core'
import { readConfig, type Config } from '../../specs/config'
import { configFile, SPEC_FOLDER } from '../../specs/paths'
import { createDocument } from '../documents'
import { allowRules } from './allow-rules'
import { removeCommands, writeCommands } from './command-files'
import { enabledNames, enabling, patchConfig, readWrittenKeys } from './config-file'
import { detectCommands } from './detect/detect'
import { newConfigText } from './new-config'
import { placeFile } from './place-file'
import { rebaseSetup, revisionPatch } from './revise'
import { writeTemplates } from './template-files'
import { findTool, livesOutsideProject, TOOLS, toolsNamed } from './tools'

const IGNORE_RULES = `# These belong to one machine.
/locks/
.*.tmp
*.bak
*.bak-*
*.broken-*
`

/** What is configured, and where nothing is, what the project's files suggest. */
export function proposeSetup(root: string): Result<'init.propose'> {
  const config = readConfig(root)
  const written = readWrittenKeys(root)
  const detected = detectCommands(root)
  const enabled = enabledNames(written).flatMap((name) => findTool(name) ?? [])
  const inUse = TOOLS.filter(
    ({ id, signs }) =>
      id === 'claude' || signs.some((sign) => fs.existsSync(path.join(root, sign))),
  )
  const tools = written.agents.enabled ? enabled : [...inUse, ...enabled]
  return {
    // An empty command is the user's way to say "none".
    checks: Object.keys(written.gate.checks).length > 0 ? config.gate.checks : detected.checks,
    setup: written.worktree.setup === undefined ? detected.setup : config.worktree.setup,
    tools: [...new Set(tools)].filter((tool) => !livesOutsideProject(tool)).map(({ id }) => id),
    language: config.language,
    knownTools: TOOLS.map(({ id, name }) => ({ id, name })),
  }
}

/** Adds what is missing. Only `force` replaces a value or a file, and saves the old one beside it. */
export function applySetup(
  project: Checkout,
  request: Omit<Params<'init.apply'>, 'project'>,
): Result<'init.apply'> {
  const root = project.folder
  const { force, was } = request
  const checks = Object.entries(request.checks)
    .map(([name, command]) => [name.trim(), command.trim()] as const)
    .filter(([name, command]) => name !== '' && command !== '')
  const asked: Setup = {
    checks: Object.fromEntries(checks),
    setup: request.setup?.trim() || null,
    tools: toolsNamed(request.tools).map(({ id }) => id),
    language: request.language,
  }
  const now = was && proposeSetup(root)
  const choices = was && now ? rebaseSetup(was, asked, now) : asked
  const tools = toolsNamed(choices.tools)
  const dropped = toolsNamed(now?.tools ?? []).filter((tool) => !tools.includes(tool))

  const configReport = writeConfig(root, choices, now, force)
  const ignoreReport = placeFile(root, {
    file: path.join(root, SPEC_FOLDER, '.gitignore'),
    text: IGNORE_RULES,
    ifPresent: () => ({ keep: msg('setup.projectsOwn') }),
  })
  const templates = writeTemplates(root, readConfig(root).language ?? 'en', force)
  const commands = writeCommands(project, tools, force ? 'replace' : 'keep')
  const removed = removeCommands(project, dropped, tools)
  return {
    files: [configReport, ignoreReport, ...templates, ...commands.files, ...removed],
    warnings: commands.warnings,
  }
}

/** `revised` is the proposal that the choices are an edit of, if they are. */
function writeConfig(
  root: string,
  choices: Setup,
  revised: Setup | undefined,
  force: boolean,
): FileReport {
  const revise = () =>
    revised && patchConfig(root, revisionPatch(readWrittenKeys(root), revised, choices))
  if (!fs.existsSync(configFile(root))) {
    const created = createDocument(root, configFile(root), newConfigText(choices))
    revise()
    return created
  }
  const revision = revise()
  const completion = completeConfig(root, readConfig(root), choices, force)
  return revision && completion.outcome === 'unchanged' ? revision : completion
}

function completeConfig(root: string, config: Config, choices: Setup, force: boolean): FileReport {
  const written = readWrittenKeys(root)
  const clashes: string[] = []
  /** The value to write, if any. */
  const settle = (key: string, present: string | undefined, wanted: string | null) => {
    if (wanted === null || wanted === present?.trim()) return undefined
    if (present !== undefined) clashes.push(key)
    return present === undefined || force ? wanted : undefined
  }

  const presentChecks = new Map(Object.entries(written.gate.checks))
  const checks = Object.entries(choices.checks).flatMap(([name, wanted]) => {
    const command = settle(`gate.checks.${name}`, presentChecks.get(name), wanted)
    return command === undefined ? [] : [[name, command] as const]
  })
  const allowed = written.subagent.common.allow
  const rules = allowRules(checks.map(([, command]) => command))
  const mayAllow = rules.length > 0 && (allowed === undefined || force)
  const patch = {
    language: settle('language', config.language ?? undefined, choices.language),
    agents: { enabled: enabling(written, toolsNamed(choices.tools)) },
    gate: { checks: Object.fromEntries(checks) },
    worktree: { setup: settle('worktree.setup', written.worktree.setup, choices.setup) },
    subagent: {
      common: { allow: mayAllow ? [...new Set([...(allowed ?? []), ...rules])] : undefined },
    },
  }

  const report = patchConfig(root, patch, { save: force && clashes.length > 0 })
  if (force || clashes.length === 0) return report
  const outcome = report.outcome === 'unchanged' ? 'kept' : report.outcome
  return { ...report, outcome, note: msg('setup.needsForce', { names: clashes }) }
}
