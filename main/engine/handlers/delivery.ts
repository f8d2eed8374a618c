import { msg } from '#contract/message'
import type { deliveryRequests } from '#contract/requests/delivery'
import type { DeliveryContext } from '../../delivery/context'
import { listIssues } from '../../delivery/issues/read'
import { land } from '../../delivery/land'
import { passOnFeedback } from '../../delivery/pull-request/fix'
import { openPullRequestUrl, refreshPullRequest } from '../../delivery/pull-request/follow'
import { addFork } from '../../delivery/pull-request/fork'
import { openPullRequest, previewPullRequest } from '../../delivery/pull-request/open'
import * as comments from '../../delivery/review/comments'
import { readDiff, readFileDiff } from '../../delivery/review/diff'
import { openInEditor } from '../../delivery/review/editor'
import { scopeOf } from '../../delivery/review/work-range'
import { sync } from '../../delivery/sync'
import { JobQueue } from '../../system/async'
import { refusal } from '../../system/problem'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import { deliveryContext } from '../delivery-context'
import type { Project } from '../project'
import { issueTakers, warnOfDuplicates } from '../taken-issues'

type Action<T> = (context: DeliveryContext, signal: AbortSignal) => Promise<T>

export function deliveryHandlers(
  project: Project,
): Handlers<keyof typeof deliveryRequests, Client> {
  const { store, landings } = project
  const open = (name: string, client: Client) =>
    deliveryContext(project, project.group(name), client)

  function openWork({ change, task }: { change: string; task: string | null }, client: Client) {
    const context = open(change, client)
    return [context, scopeOf(context, task)] as const
  }

  /** One at a time for each change, so that a double click sends, lands or opens nothing twice. */
  const queues = new Map<string, JobQueue>()
  const asked = new Set<{ client: Client; change: string; cancel: () => void }>()
  async function act<T>(name: string, client: Client, job: Action<T>): Promise<T> {
    const group = project.soundGroup(name)
    const change = group.name
    const queue = queues.get(change) ?? new JobQueue()
    queues.set(change, queue)
    const abort = new AbortController()
    const cancel = () => abort.abort(refusal(msg('delivery.cancelled')))
    const entry = { client, change, cancel }
    const closing = client.closed.event(cancel)
    asked.add(entry)
    try {
      return await queue.run(
        () => job(deliveryContext(project, group, client), abort.signal),
        abort.signal,
      )
    } catch (error) {
      abort.signal.throwIfAborted()
      throw error
    } finally {
      asked.delete(entry)
      closing.dispose()
      // What it did is reported whether or not Git can say where that leaves the work.
      await landings
        .read(deliveryContext(project, group, client))
        .catch(() => landings.forget(group))
      project.announcements.fire({ type: 'delivery.changed', project: store.root, change })
    }
  }

  return {
    'diff.get': (params, client) => readDiff(...openWork(params, client), params),
    'diff.file': (params, client) => readFileDiff(project.checkoutOf(client), params),
    'editor.open': (params, client) => openInEditor(...openWork(params, client), params),

    'review.viewed': (params, client) => comments.markViewed(...openWork(params, client), params),
    'review.comment': (params, client) => comments.addComment(...openWork(params, client), params),
    'review.edit': ({ change, id, text }, client) =>
      comments.editComment(open(change, client), id, text),
    'review.delete': ({ change, id }, client) => comments.deleteComment(open(change, client), id),
    'review.send': ({ change, task, seen }, client) =>
      act(change, client, (context) => comments.sendReview(context, scopeOf(context, task), seen)),

    'delivery.get': ({ change }, client) => landings.read(open(change, client)),
    async 'delivery.land'(params, client) {
      const landing = await act(params.change, client, (context, signal) =>
        land(context, params, signal),
      )
      project.fleet.afterDelivery(project.group(params.change), client)
      return landing
    },
    'delivery.sync': ({ change, from }, client) =>
      act(change, client, (context, signal) => sync(context, from, signal)),
    'delivery.cancel'({ change }, client) {
      for (const entry of asked)
        if (entry.client === client && entry.change === change) entry.cancel()
    },

    async 'issue.list'(filter, client) {
      project.files.reload()
      const found = await listIssues(project.checkoutOf(client), project.files.config, filter)
      const takersOf = await issueTakers(project, client, found.issues)
      return {
        ...found,
        issues: found.issues.map((each) => ({ ...each, takenBy: takersOf(each) })),
      }
    },

    async 'pr.listOpen'({ only }, client) {
      const jobs = project.roster.present
        .map(({ onlyJob }) => onlyJob)
        .filter(
          ({ id, group }) =>
            only?.some(({ change, task }) => change === group.name && task === id) ?? true,
        )
      const found = await Promise.all(
        jobs.map(async ({ group, address }) => {
          const url = await openPullRequestUrl(deliveryContext(project, group, client))
          return url ? { ...address, url } : []
        }),
      )
      return found.flat()
    },
    'pr.listDuplicates': ({ change }, client) =>
      warnOfDuplicates(project, client, project.group(change)),
    'pr.preview': (params, client) => previewPullRequest(open(params.change, client), params),
    'pr.addFork': (params, client) =>
      act(params.change, client, async (context) => ({ name: await addFork(context, params) })),
    'pr.open': (params, client) =>
      act(params.change, client, (context, signal) => openPullRequest(context, params, signal)),
    async 'pr.refresh'({ change, maxAgeMs }, client) {
      const context = open(change, client)
      const before = context.record.read().pullRequest?.readAt
      const pullRequest = await refreshPullRequest(context, maxAgeMs)
      if (pullRequest?.readAt !== before) await landings.read(context)
      return pullRequest
    },
    'pr.fix': (params, client) =>
      act(params.change, client, (context) => passOnFeedback(context, params)),
  }
}
