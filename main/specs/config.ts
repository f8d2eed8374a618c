import path from 'node:path'
import type { Problem } from '#contract/problem'
import type { Roles } from '#contract/roles'
import type { Dimension } from '#contract/score'
import type { Language } from '#contract/workflow'
import { rememberLast } from '../system/memo'
import {
  configSchema,
  type PERMISSION_MODES,
  type WrittenConfig,
  type WrittenProfile,
} from './config-schema'
import { Findings, quote } from './findings'
import { configFile, projectPath } from './paths'
import { readTextFile } from './text-file'
import { parseYaml, type ParsedYaml } from './yaml/parse'
import { warnOfTypos } from './yaml/typos'
import { keyPath, validateYaml } from './yaml/validate'

export type PermissionMode = (typeof PERMISSION_MODES)[number]

/** Null leaves the choice to the agent's own settings, or means no limit. */
export interface Profile {
  model: string | null
  timeoutMs: number | null
  permissionMode: PermissionMode
  tools: string[] | null
  allow: string[]
}

export interface ScoringConfig {
  threshold: number
  autoRetry: boolean
  dimensions: Record<Dimension, { weight: number; keywords: string[] }>
}

export interface SupervisorConfig {
  enabled: boolean
  model: string | null
  context: 'fresh' | 'fork'
  maxIterations: number
  timeoutMs: number
}

export interface PlanningConfig {
  enabled: boolean
  autoInit: boolean
  requireComplete: boolean
  /** Relative to a worktree. */
  files: { taskPlan: string; findings: string; progress: string }
}

export interface Config {
  /** Of templates and reports. Null follows what each change is written in. */
  language: Language | null
  /** Files that a plan must respect. */
  requirementSources: string[]
  /** A null command means one of the built-in agents. */
  agent: { name: string; command: string[] | null }
  customAgents: Record<string, { command: string[] }>
  /** For agents that a profile's model is not meant for, by their names. */
  models: Record<string, string>
  /** Those of the roles file in force, if one is. They are not in `config.yaml`, and the engine adds them. */
  roles: Roles | null
  maxConcurrent: number
  schedule: 'waves' | 'eager'
  common: Profile
  /** Each already has what it inherits from `common`. */
  profiles: Record<string, Profile>
  worktree: {
    copy: string[]
    /** The patterns of `.worktreeinclude`. */
    include: string[]
    setup: string | null
    teardown: string | null
    /** Starts a dev server on `WAVEDECK_PORT`. */
    run: string | null
    submodules: boolean
    /** False leaves LFS files as pointers. */
    lfs: boolean
  }
  /** Null is no limit. */
  budget: { taskUsd: number | null; changeUsd: number | null }
  keepDays: { logs: number; snapshots: number }
  pr: {
    remote: string
    base: string | null
    draft: boolean
    autoLabels: boolean
    template: string | null
  }
  gate: {
    checks: Record<string, string>
    maxRounds: number
    maxParallel: number
    timeoutMs: number
  }
  supervisor: SupervisorConfig
  planning: PlanningConfig
  scoring: ScoringConfig
  /** `remote` is the one through which clones share their plans, if they do. */
  lock: { timeoutMinutes: number; cleanupOnStart: boolean; remote: string | null }
  warnings: Problem[]
}

export const BUILT_IN_AGENTS = ['claude', 'codex', 'opencode', 'gemini']

export const INCLUDE_FILE = '.worktreeinclude'

const DEFAULT_PROFILE: Profile = {
  model: null,
  timeoutMs: null,
  permissionMode: 'acceptEdits',
  tools: null,
  allow: [],
}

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

/** A custom agent, or else a built-in one. "Claude Code" and "gemini-cli" are understood. */
export function agentNamed(
  { customAgents }: Pick<Config, 'customAgents'>,
  name: string,
): Config['agent'] | undefined {
  const [key, custom] = entryNamed(customAgents, name) ?? []
  if (key && custom) return { name: key, command: custom.command }
  const plain = name.toLowerCase().replace(/[ _-]/g, '')
  const builtIn = BUILT_IN_AGENTS.find((id) => [id, `${id}code`, `${id}cli`].includes(plain))
  return builtIn ? { name: builtIn, command: null } : undefined
}

export function agentNames({ customAgents }: Config): string[] {
  return [...new Set([...BUILT_IN_AGENTS, ...Object.keys(customAgents)])]
}

/** An unknown name gives the common profile. */
export function profileFor(config: Config, name: string | null): Profile {
  return (name === null ? undefined : entryNamed(config.profiles, name)?.[1]) ?? config.common
}

/** A model's name means something to one vendor only: to `agents.default`, or to Claude where that is a custom agent. */
export function modelFor(config: Config, agent: string, configured: string | null): string | null {
  const isMeant = agent === (config.agent.command ? 'claude' : config.agent.name)
  return (isMeant ? configured : null) ?? entryNamed(config.models, agent)?.[1] ?? null
}

export function skipsPermissions({ permissionMode }: Profile): boolean {
  return permissionMode === 'bypassPermissions'
}

function configOf(written: WrittenConfig, warnings: Problem[]): Config {
  const { subagent, worktree, gate, scoring, checklist, lock, budget, pr } = written
  const common = inherit(DEFAULT_PROFILE, subagent.common)
  if (written.agents.skip_permissions) common.permissionMode = 'bypassPermissions'
  const profiles = Object.entries(subagent.profiles).map(
    ([name, profile]) => [name, inherit(common, profile)] as const,
  )
  const checks = Object.entries(gate.checks).filter(([, command]) => command.trim() !== '')
  return {
    language: written.language ?? null,
    requirementSources: written.tech_requirements_sources,
    agent: agentOf(written) ?? { name: 'claude', command: null },
    customAgents: written.agents.custom,
    models: written.agents.models,
    roles: null,
    maxConcurrent: subagent.max_concurrent,
    schedule: subagent.schedule,
    common,
    profiles: Object.fromEntries(profiles),
    worktree: {
      copy: worktree.copy,
      include: [],
      setup: worktree.setup?.trim() || null,
      teardown: worktree.teardown?.trim() || null,
      run: worktree.run?.trim() || null,
      submodules: worktree.submodules,
      lfs: worktree.lfs,
    },
    budget: { taskUsd: budget.task_usd || null, changeUsd: budget.change_usd || null },
    keepDays: { logs: written.logs.keep_days, snapshots: written.snapshots.keep_days },
    pr: {
      remote: pr.remote,
      base: pr.base?.trim() || null,
      draft: pr.draft,
      autoLabels: pr.auto_labels,
      template: pr.template ?? null,
    },
    gate: {
      checks: Object.fromEntries(checks),
      maxRounds: gate.max_rounds,
      maxParallel: gate.max_parallel,
      timeoutMs: Math.round(gate.timeout_seconds * 1000),
    },
    ...supervisionOf(written.supervisor),
    scoring: {
      threshold: scoring.pass_threshold ?? checklist.pass_threshold ?? 80,
      autoRetry: scoring.auto_retry ?? checklist.auto_retry ?? false,
      dimensions: scoring.dimensions,
    },
    lock: {
      timeoutMinutes: lock.timeout_minutes,
      cleanupOnStart: lock.cleanup_on_start,
      remote: lock.use_git_commit ? lock.remote : null,
    },
    warnings,
  }
}

function supervisionOf(
  written: WrittenConfig['supervisor'],
): Pick<Config, 'supervisor' | 'planning'> {
  const { planning } = written
  const { task_plan: taskPlan, findings, progress } = planning.files
  return {
    supervisor: {
      enabled: written.enabled,
      model: written.model?.trim() || null,
      context: written.context,
      maxIterations: written.max_iterations,
      timeoutMs: Math.round(written.timeout_seconds * 1000),
    },
    planning: {
      enabled: planning.enabled,
      autoInit: planning.enabled && planning.auto_init,
      requireComplete: planning.enabled && planning.require_complete,
      files: { taskPlan, findings, progress },
    },
  }
}

/** An empty model or list of tools, or a timeout of 0, lifts the limit that would be inherited. */
function inherit(base: Profile, written: WrittenProfile): Profile {
  const tools = written.tools ?? base.tools
  return {
    model: (written.model?.trim() ?? base.model) || null,
    timeoutMs: (written.timeout ?? base.timeoutMs) || null,
    permissionMode: written.permissionMode ?? base.permissionMode,
    tools: tools?.length ? tools : null,
    allow: written.allow ?? base.allow,
  }
}

function requestedAgent({ agents, agent }: WrittenConfig): string {
  return (agents.default ?? agent)?.trim() || 'claude'
}

function agentOf(written: WrittenConfig): Config['agent'] | undefined {
  return agentNamed({ customAgents: written.agents.custom }, requestedAgent(written))
}

/** The exact name first, and then any letter case. */
function entryNamed<T>(record: Record<string, T>, name: string): [string, T] | undefined {
  const entries = Object.entries(record)
  return (
    entries.find(([key]) => key === name) ??
    entries.find(([key]) => key.toLowerCase() === name.toLowerCase())
  )
}

/** Values of the right type that would not do what their writer meant. */
function reportSurprises(written: WrittenConfig, yaml: ParsedYaml, findings: Findings): void {
  const requested = requestedAgent(written)
  if (!agentOf(written)) {
    findings.warn(
      yaml.lineOf(written.agents.default === undefined ? ['agent'] : ['agents', 'default']),
      `Wavedeck cannot run the agent ${quote(requested)}, so Claude Code runs the tasks.`,
      `Set agents.default to one of ${BUILT_IN_AGENTS.join(', ')}, or give this agent a command under agents.custom.`,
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
