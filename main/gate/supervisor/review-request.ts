import path from 'node:path'
import type { Reason } from '#contract/reason'
import type { Usage } from '#contract/usage'
import type { AgentLauncher } from '../../agents/launcher'
import type { Checkout } from '../../git/core'
import { modelFor } from '../../specs/config/model'
import type { ProcessTree } from '../../system/processes/process-tree'
import { isClaude, type Agent } from '../../tasks/assignment'
import type { Job } from '../../tasks/job'
import type { ProjectSettings } from '../../tasks/project-settings'
import { readInstructions } from './instructions'
import type { ReviewRequest } from './review'

/** Where a job's work is reviewed. */
export interface ReviewSite {
  job: Job
  settings: Pick<ProjectSettings, 'config'>
  launcher: AgentLauncher
  repository: Checkout
  checkout: Checkout
  processes: ProcessTree
  onUsage: (usage: Partial<Usage>) => void
}

/** All that a review needs but its input. `onPause` is called when a rate limit begins, and with undefined when it has passed. */
export function reviewRequestFor(
  agent: Agent,
  { job, settings: { config }, launcher, repository, checkout, processes, onUsage }: ReviewSite,
  onPause: (reason: Reason | undefined) => void,
  signal: AbortSignal,
): Omit<ReviewRequest, 'input'> {
  const { documentsFolder } = job.group
  const { conversation, workedBy } = job.state.agent
  const { rateLimits } = launcher
  return {
    reviewer: launcher.reviewer(agent),
    instructions: readInstructions(repository.folder, repository.environment).text,
    config: { ...config.supervisor, model: modelFor(config, agent.name, config.supervisor.model) },
    worktree: checkout,
    folder: path.join(job.stateFolder, 'review'),
    readable: [job.checkLogs, ...(documentsFolder ? [documentsFolder] : [])],
    // Only Claude Code can fork, and only a conversation of its own.
    conversation: isClaude(agent) && workedBy === agent.name ? conversation : null,
    processes,
    onUsage,
    async waitOut(limit) {
      rateLimits.record(agent.name, limit)
      onPause(rateLimits.reasonFor(agent.name))
      await rateLimits.passed(agent.name, signal)
      onPause(undefined)
    },
  }
}
