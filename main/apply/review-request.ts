import path from 'node:path'
import type { Reason } from '#contract/reason'
import { reviewerAdapter } from '../agents/choose-adapter'
import { readInstructions } from '../gate/supervisor/instructions'
import type { ReviewRequest } from '../gate/supervisor/review'
import { modelFor } from '../specs/config'
import type { ProcessTree } from '../system/process-tree'
import { isClaude, type Agent } from './cast'
import type { RunContext } from './run-context'
import type { TaskWorkspace } from './task-workspace'

interface Reviewing {
  context: RunContext
  id: string
  workspace: TaskWorkspace
  processes: ProcessTree
  signal: AbortSignal
  /** Called when a rate limit begins, and with undefined when it has passed. */
  onPause(reason: Reason | undefined): void
}

/** All that a review of a task needs but its dossier. */
export function reviewRequestFor(
  agent: Agent,
  { context, id, workspace, processes, signal, ...reviewing }: Reviewing,
): Omit<ReviewRequest, 'dossier'> {
  const { store, change, settings, repository, hooks, rateLimits } = context
  const { config } = settings
  const { documentsFolder } = change.home
  const { conversation, workedBy } = workspace.record
  return {
    reviewer: reviewerAdapter(agent, hooks),
    instructions: readInstructions(store.root, repository.environment).text,
    config: { ...config.supervisor, model: modelFor(config, agent.name, config.supervisor.model) },
    worktree: workspace.checkout,
    folder: path.join(store.taskState(change.name, id), 'review'),
    readable: [store.checkLogs(change.name, id), ...(documentsFolder ? [documentsFolder] : [])],
    // Only Claude Code can fork, and only a conversation of its own.
    conversation: isClaude(agent) && workedBy === agent.name ? conversation : null,
    processes,
    onUsage: (usage) => workspace.noteUsage('supervisor', usage),
    async waitOut(limit) {
      rateLimits.record(agent.name, limit)
      reviewing.onPause(rateLimits.reasonFor(agent.name))
      await rateLimits.passed(agent.name, signal)
      reviewing.onPause(undefined)
    },
  }
}
