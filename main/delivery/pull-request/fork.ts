import { addRemote, listRemotes, removeRemote } from '../../git/remote/remotes'
import { quote } from '../../specs/findings'
import { badInput, explained } from '../../system/problem'
import type { DeliveryContext } from '../context'
import { parseAddress } from '../forge/address'
import { routeOf } from './route'

const PROTOCOL = /^(?!\w+::)(?:(?:https?|ssh):\/\/|[^/]+:(?!\/\/))/

/** Adds the user's fork as a remote, and gives its name. It stays only if the forge knows it as a fork. */
export async function addFork(
  context: DeliveryContext,
  { address, remote }: { address: string; remote?: string },
): Promise<string> {
  const { repository } = context
  if (!PROTOCOL.test(address) || !parseAddress(address))
    throw badInput(explained('pr.badForkAddress', { address: quote(address) }))
  const taken = await listRemotes(repository)
  let name = 'fork'
  for (let number = 2; taken.includes(name); number++) name = `fork-${number}`

  await addRemote(repository, name, address)
  try {
    const { head } = await routeOf(context, { remote, pushRemote: name })
    if (!head.fork) throw badInput(explained('pr.badForkAddress', { address: quote(address) }))
    return name
  } catch (error) {
    await removeRemote(repository, name)
    throw error
  }
}
