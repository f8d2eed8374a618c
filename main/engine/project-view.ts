import path from 'node:path'
import { spawnedAgentSchema } from '#contract/fleet'
import type { ChangeView, ProjectView } from '#contract/project'
import { rolesViewSchema } from '#contract/roles'
import { skippedRoles } from '../agents/roles/resolve'
import { unknownAgents } from '../apply/cast'
import type { ChangeState } from '../apply/change-state'
import { planFile } from '../specs/paths'
import { criticalPath } from '../specs/plan/arrange'
import { isInside } from '../system/files'
import { recoveries } from '../system/json'
import type { Project } from './project'
import { taskViews, type ViewSources } from './task-view'

export function viewSources(project: Project, change: ChangeState): ViewSources {
  return {
    store: project.store,
    config: project.files.config,
    change,
    run: project.runs.find(change.name),
    overlapsOf: (task) => project.fleet.radar.overlapsOf(change.name, task),
  }
}

export function projectView(project: Project): ProjectView {
  const { store, files, fleet } = project
  const { root } = store
  return {
    path: root,
    name: path.basename(root),
    changes: [...files.changes.keys()].sort(),
    agents: fleet.roster.present.map(({ name }) => name),
    fleet: fleet.view(),
    roles: rolesViewSchema.parse(files.roles),
    terminals: project.terminals.list(),
    isInitialized: files.isInitialized,
    library: project.workflows.library,
    supervisor: files.config.supervisor.enabled,
    problems: [...project.repositoryProblems, ...files.problems],
    warnings: [
      ...files.config.warnings,
      ...fleet.roster.problems,
      ...skippedRoles(files.roles),
      ...recoveries.filter(({ file = '' }) => isInside(store.folder, file)),
    ],
  }
}

export function changeView(project: Project, change: ChangeState): ChangeView {
  const { root } = project.store
  const sources = viewSources(project, change)
  const file = path.relative(root, planFile(root, change.name))
  const runReason = sources.run?.pauseReason ?? null
  const tasks = taskViews(sources)
  const { canUndo, canRedo } = project.history(change)
  return {
    name: change.name,
    planFile: file,
    branch: change.branch,
    tasks,
    problems: change.problems,
    warnings: [...change.plan.warnings, ...unknownAgents(change, project.files.config, file)],
    run: sources.run ? (runReason ? 'paused' : 'running') : 'idle',
    runReason,
    failingOnBase: change.baseFailure?.runs ?? [],
    criticalPath: criticalPath(change.plan),
    workflow: project.workflows.view(change, tasks, project.drafts.view(change.name)),
    spawned: change.spawned && spawnedAgentSchema.parse(change.spawned),
    canUndo,
    canRedo,
  }
}
