import type { Problem } from '#contract/problem'
import type { Roles } from '#contract/roles'
import type { Dimension } from '#contract/score'
import type { Language } from '#contract/workflow'
import type { PERMISSION_MODES } from './config-schema'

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

export const BUILT_IN_AGENT_NAMES = ['claude', 'codex', 'opencode', 'gemini']

/** A custom agent, or else a built-in one. "Claude Code" and "gemini-cli" are understood. */
export function agentNamed(
  { customAgents }: Pick<Config, 'customAgents'>,
  name: string,
): Config['agent'] | undefined {
  const [key, custom] = entryNamed(customAgents, name) ?? []
  if (key && custom) return { name: key, command: custom.command }
  const plain = name.toLowerCase().replace(/[ _-]/g, '')
  const builtIn = BUILT_IN_AGENT_NAMES.find((id) => [id, `${id}code`, `${id}cli`].includes(plain))
  return builtIn ? { name: builtIn, command: null } : undefined
}

export function agentNames({ customAgents }: Config): string[] {
  return [...new Set([...BUILT_IN_AGENT_NAMES, ...Object.keys(customAgents)])]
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

/** The exact name first, and then any letter case. */
function entryNamed<T>(record: Record<string, T>, name: string): [string, T] | undefined {
  const entries = Object.entries(record)
  return (
    entries.find(([key]) => key === name) ??
    entries.find(([key]) => key.toLowerCase() === name.toLowerCase())
  )
}
