import path from 'node:path'
import { spawnedAgentSchema } from '#contract/fleet'
import { joined, msg } from '#contract/message'
import type { ChangeView, ProjectView } from '#contract/project'
import { rolesViewSchema } from '#contract/roles'
import { skippedRoles } from '../agents/roles/resolve'
import { SpawnedAgent } from '../fleet/spawned-agent'
import { describeVerdicts, hasReviewerCommits, verdictOf } from '../gate/verdict'
import { planFile } from '../specs/paths'
import { criticalPath } from '../specs/plan/arrange'
import { isInside } from '../system/files'
import { recoveries } from '../system/json'
import { unknownAgents } from '../tasks/assignment'
import { Change } from '../tasks/change/change'
import type { JobGroup } from '../tasks/job'
import { idleCopyEntries } from '../worktrees/copied-files'
import type { Project } from './project'
import { taskViews, type ViewSources } from './task-view'

export function viewSources<Group extends JobGroup>(
  project: Project,
  change: Group,
): ViewSources & { change: Group } {
  return {
    store: project.store,
    config: project.files.config,
    change,
    run: project.runs.find(change),
    delivered: project.landings.reasonFor(change),
    overlapsOf: (job) => project.radar.overlapsOf(job),
  }
}

export function projectView(project: Project): ProjectView {
  const { store, files, fleet } = project
  const { root } = store
  return {
    path: root,
    name: path.basename(root),
    changes: files.changes.present.map(({ name }) => name),
    unlanded: project.unlandedArchives.map(({ name }) => name),
    agents: project.roster.present.map(({ name }) => name),
    fleet: fleet.view(),
    roles: rolesViewSchema.parse(files.roles),
    terminals: project.terminals.list(),
    isInitialized: files.isInitialized,
    checks: Object.values(files.config.gate.checks),
    configStamp: files.configStamp,
    library: project.workflows.library,
    supervisor: files.config.supervisor.enabled,
    problems: [...project.repositoryProblems, ...files.problems],
    warnings: [
      ...files.config.warnings,
      ...idleCopyEntries(root, files.config.worktree.copy),
      ...project.roster.problems,
      ...project.notifier.problems,
      ...skippedRoles(files.roles),
      ...recoveries.filter(({ file = '' }) => isInside(store.folder, file)),
    ],
  }
}

export function changeView(project: Project, group: JobGroup): ChangeView {
  const { root } = project.store
  const change = group instanceof Change ? group : undefined
  const sources = viewSources(project, group)
  const file = path.relative(root, planFile(root, change?.folder ?? group.name))
  const runReason = sources.run?.pauseReason ?? null
  const views = taskViews(sources)
  const tasks = views.filter(({ side }) => !side)
  const history = change && project.history(change)
  const plan = change?.plan ?? { tasks: group.tasks, warnings: [] }
  const draft = change?.isPresent ? project.drafts.view(group.name) : null
  return {
    name: group.name,
    planFile: file,
    branch: group.branch,
    tasks,
    sideTasks: views.filter(({ side }) => side),
    problems: group.problems,
    warnings: [...plan.warnings, ...unknownAgents(plan.tasks, project.files.config, file)],
    run: sources.run ? (runReason ? 'paused' : 'running') : 'idle',
    runReason,
    failingOnBase: group.baseFailure?.runs ?? [],
    testsFailingOnBase: group.baseFailure?.tests ?? [],
    criticalPath: criticalPath(plan),
    workflow: project.workflows.view(group, {
      tasks,
      draft,
      isUnlanded: project.landings.stateOf(group) === 'unlanded',
    }),
    spawned: group instanceof SpawnedAgent ? spawnedAgentSchema.parse(group.definition) : null,
    awaitsReview: awaitedReview(project, group),
    hasReviewerCommits: hasReviewerCommits(group),
    canUndo: history?.canUndo ?? false,
    canRedo: history?.canRedo ?? false,
  }
}

function awaitedReview(project: Project, group: JobGroup): ChangeView['awaitsReview'] {
  const review = project.landings.openReview(group)
  if (!review) return null
  const { finishedAt: since, feedback, isFailing } = review
  if (feedback) return { since, text: feedback, isProposed: true, isFailing }
  const { branchOwner: owner } = group
  const { config } = project.files
  const verdict = owner && verdictOf(owner, config)
  const outdated = verdict?.outdatedBy ? msg(`verdict.outdated.${verdict.outdatedBy}`) : ''
  const sentences = owner ? [verdict?.text ?? '', outdated] : describeVerdicts(group, config)
  return { since, text: joined(sentences, 'sentences'), isProposed: false, isFailing }
}
