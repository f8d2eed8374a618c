import { remoteAddresses } from '../../git/remote/remotes'
import { environmentError, explained } from '../../system/problem'
import { remotesOf, type Remotes } from '../../tasks/remotes'
import type { DeliveryContext } from '../context'
import type { Forge, Found, Head, RepositoryFacts } from '../forge/forge'
import { locate, openForge } from '../forge/locate'
import { targetOf } from '../naming'

/** Where a pull request is opened, and where its branch is. */
export interface Route {
  remotes: Remotes
  forge: Forge
  head: Head
  /** The repository that gets it. Known only where it comes from a fork. */
  target?: RepositoryFacts
}

export async function forgeOf(context: DeliveryContext, named?: Partial<Remotes>) {
  const { repository, services, change } = context
  const remotes = await remotesOf(repository, services.settings.config, change, named)
  const { remote } = remotes
  if ((await remoteAddresses(repository, remote)).length === 0)
    throw environmentError(explained('pr.noRemote', { remote, target: targetOf(change) }))
  return { remotes, forge: await openForge(repository, remote) }
}

export async function routeOf(context: DeliveryContext, named?: Partial<Remotes>): Promise<Route> {
  const { remotes, forge } = await forgeOf(context, named)
  const { remote, pushRemote } = remotes
  const head = { branch: context.change.remoteBranch, fork: undefined }
  if (pushRemote === remote) return { remotes, forge, head }

  const { host, path } = await locate(context.repository, pushRemote)
  const noFork = () => environmentError(explained('pr.noFork', { remote, pushRemote }))
  if (host !== forge.hosted.host) throw noFork()
  const [target, fork] = await Promise.all([
    forge.describe(forge.hosted.path),
    forge.describe(path),
  ])
  if (fork.id === target.id) return { remotes, forge, head }
  if (fork.rootId !== target.rootId) throw noFork()
  return { remotes, forge, head: { ...head, fork }, target }
}

/** The branch's open pull request, or else its latest. */
export async function findPullRequest({ forge, head }: Route): Promise<Found | undefined> {
  const all = await forge.find(head)
  return all.find(({ isOpen }) => isOpen) ?? all[0]
}
