import type { Problem } from '#contract/problem'
import { agentNamed, type Config, type Profile } from './config-model'
import type { WrittenConfig, WrittenProfile } from './config-schema'

const DEFAULT_PROFILE: Profile = {
  model: null,
  timeoutMs: null,
  permissionMode: 'acceptEdits',
  tools: null,
  allow: [],
}

/** What the file means: its old and new keys reconciled, and its units converted. */
export function configOf(written: WrittenConfig, warnings: Problem[]): Config {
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

export function requestedAgent({ agents, agent }: WrittenConfig): string {
  return (agents.default ?? agent)?.trim() || 'claude'
}

export function agentOf(written: WrittenConfig): Config['agent'] | undefined {
  return agentNamed({ customAgents: written.agents.custom }, requestedAgent(written))
}
