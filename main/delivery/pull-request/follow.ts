import type { PullRequest } from '#contract/delivery'
import { remoteAddress } from '../../git/remote/branches'
import { environmentError, explained } from '../../system/problem'
import type { DeliveryContext } from '../context'
import { targetOf } from '../naming'
import { GitHub } from './github'
import { toPullRequest } from './status'

export async function gitHubOf({ repository, services, change }: DeliveryContext): Promise<GitHub> {
  const { remote } = services.settings.config.pr
  const address = await remoteAddress(repository, remote)
  if (address) return new GitHub(repository, address)
  throw environmentError(explained('pr.noRemote', { remote, target: targetOf(change) }))
}

export async function readPullRequest(
  { record }: DeliveryContext,
  gitHub: GitHub,
  url: string,
): Promise<PullRequest> {
  const status = await gitHub.status(url)
  const pullRequest = toPullRequest(status, record.read().pullRequest)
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
  const gitHub = await gitHubOf(context)
  const url =
    known?.state === 'open' ? known.url : (await gitHub.find(context.change.remoteBranch))?.url
  return url ? readPullRequest(context, gitHub, url) : known
}
