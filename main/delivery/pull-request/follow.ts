import type { PullRequest } from '#contract/delivery'
import type { DeliveryContext } from '../context'
import { overallState } from '../forge/checks'
import type { Forge } from '../forge/forge'
import { findPullRequest, forgeOf, routeOf } from './route'

export async function readPullRequest(
  { record }: DeliveryContext,
  forge: Forge,
  url: string,
): Promise<PullRequest> {
  const status = await forge.status(url)
  const sent = new Map(record.read().pullRequest?.remarks.map(({ id, sentAt }) => [id, sentAt]))
  const pullRequest = {
    ...status,
    forge: forge.hosted.kind,
    ci: overallState(status.checks),
    remarks: status.remarks
      .toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at))
      .map((remark) => ({ ...remark, sentAt: sent.get(remark.id) ?? null })),
    readAt: new Date().toISOString(),
  }
  record.update(() => ({ pullRequest }))
  return pullRequest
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
