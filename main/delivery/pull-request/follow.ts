import { setTimeout as sleep } from 'node:timers/promises'
import { objectIdSchema, type PullRequest, type Remark } from '#contract/delivery'
import { resolveCommit } from '../../git/refs'
import { fetchCommit } from '../../git/remote/branches'
import { remotesOf } from '../../tasks/remotes'
import type { DeliveryContext } from '../context'
import { overallState } from '../forge/checks'
import type { Forge } from '../forge/forge'
import { findPullRequest, forgeOf, routeOf } from './route'

const CATCH_UP_MS = [500, 1000, 2000, 3000]

async function readPullRequest(
  context: DeliveryContext,
  forge: Forge,
  url: string,
): Promise<PullRequest> {
  return recordStatus(context, forge, await forge.status(url))
}

async function recordStatus(
  context: DeliveryContext,
  forge: Forge,
  status: Awaited<ReturnType<Forge['status']>>,
): Promise<PullRequest> {
  const { record } = context
  const known = record.read().pullRequest
  if (status.head !== known?.head || status.state !== known.state)
    await fetchHead(context, status.head)
  // A comment that has been edited is a new one.
  const keyOf = ({ id, text }: Pick<Remark, 'id' | 'text'>) => `${id}\n${text}`
  const sent = new Map(record.read().pullRequest?.remarks.map((each) => [keyOf(each), each.sentAt]))
  const pullRequest = {
    ...status,
    forge: forge.hosted.kind,
    ci: overallState(status.checks),
    remarks: status.remarks
      .toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at))
      .map((remark) => ({ ...remark, sentAt: sent.get(keyOf(remark)) ?? null })),
    readAt: new Date().toISOString(),
  }
  record.update(() => ({ pullRequest }))
  return pullRequest
}

/** Only Git can tell whether a commit that others pushed still has the work. If it cannot be fetched, it counts as having none. */
async function fetchHead({ repository, services, change }: DeliveryContext, head: string) {
  if (!objectIdSchema.safeParse(head).success || (await resolveCommit(repository, head))) return
  const { pushRemote } = await remotesOf(repository, services.settings.config, change)
  await fetchCommit(repository, pushRemote, head).catch((error: unknown) =>
    services.log.warn({ err: error }, 'The head of a pull request could not be fetched'),
  )
}

/** Also finds a pull request that was opened by hand. */
export async function refreshPullRequest(
  context: DeliveryContext,
  maxAgeMs = 0,
): Promise<PullRequest | null> {
  const known = context.record.read().pullRequest
  if (known && Date.now() - Date.parse(known.readAt) < maxAgeMs) return known
  if (known?.state === 'open') {
    const { forge } = await forgeOf(context)
    // The remote may have moved to another host since.
    if (new URL(known.url).hostname === forge.hosted.host.replace(/:\d+$/, ''))
      return readPullRequest(context, forge, known.url)
  }
  const route = await routeOf(context)
  const found = await findPullRequest(route)
  return found ? readPullRequest(context, route.forge, found.url) : known
}

/** It may have been merged or closed since it was read. If the forge cannot say, it counts as open. */
export async function openPullRequestUrl(
  context: DeliveryContext,
  maxAgeMs = 0,
): Promise<string | undefined> {
  const known = context.record.read().pullRequest
  if (known?.state !== 'open') return undefined
  const latest = await refreshPullRequest(context, maxAgeMs).catch(() => known)
  return latest?.state === 'open' ? latest.url : undefined
}

/** A forge takes a moment to notice a push. Until then it gives the commit before, with that one's CI. */
export async function readAfterPush(
  context: DeliveryContext,
  forge: Forge,
  { url, replaced }: { url: string; replaced: string | undefined },
): Promise<PullRequest> {
  let status = await forge.status(url)
  for (const delay of CATCH_UP_MS) {
    if (status.head !== replaced) break
    await sleep(delay)
    status = await forge.status(url)
  }
  return recordStatus(context, forge, status)
}
