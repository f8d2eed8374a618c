import { inEnglish } from '#contract/messages/render'
import type { ChangeView } from '#contract/project'
import type { Result } from '#contract/requests'
import { addUsage, NO_USAGE } from '../../../agents/usage'
import { inboxJson } from './agent-list'
import type { Ask } from '../session'

/** Reads the project, after asking Git which finished work has not been delivered yet. */
export async function readWithReviews(ask: Ask): Promise<Result<'project.get'>> {
  await ask('review.refresh', {})
  return ask('project.get', {})
}

export type ReviewEntry = ReturnType<typeof listReviews>[number]

/** Lists the work that is ready for review, longest wait first, as entries of the inbox. */
export function listReviews({ agents, changes }: Result<'project.get'>) {
  return [...agents, ...changes]
    .flatMap((change) => {
      const { name, spawned, awaitsReview, tasks } = change
      const [task] = tasks
      if (!awaitsReview || !task) return []
      const place = { change: name, task: task.id }
      return {
        ...inboxJson({ id: spawned?.id ?? name, place, change, task }),
        ...(!spawned && asWhole(change)),
        ...(awaitsReview.isProposed && { reason: inEnglish(awaitsReview.text) }),
        since: awaitsReview.since,
        review: inEnglish(awaitsReview.text),
        isProposed: awaitsReview.isProposed,
      }
    })
    .sort((a, b) => a.since.localeCompare(b.since))
}

export function howToReview(id: string, isProposed = false): string {
  if (isProposed) return `wavedeck pr status ${id}, then wavedeck pr fix ${id}`
  return `wavedeck diff ${id}, then wavedeck land ${id} or wavedeck pr ${id}`
}

/** A plan is reviewed and delivered in one piece, so it is one entry. */
function asWhole({ name, branch, tasks }: ChangeView) {
  const total = (by: 'agent' | 'supervisor') =>
    tasks.map(({ usage }) => usage[by]).reduce(addUsage, NO_USAGE)
  const usage = { agent: total('agent'), supervisor: total('supervisor') }
  return {
    name,
    branch,
    usage,
    reason: 'Finished, and ready for your review',
    reasonCode: 'passed' as const,
    costUsd: usage.agent.costUsd + usage.supervisor.costUsd,
    worktree: null,
    diff: null,
    verdict: null,
    lastMessage: '',
    overlaps: [],
  }
}
