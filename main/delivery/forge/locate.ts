import type { ForgeKind } from '#contract/delivery'
import type { Checkout } from '../../git/core'
import { remoteAddresses } from '../../git/remote/remotes'
import { findProgram } from '../../system/environment'
import { environmentError, explained } from '../../system/problem'
import { askProgram } from '../../system/programs/run-program'
import { parseAddress, type Address } from './address'
import { unattended } from './cli'
import type { Forge, Hosted } from './forge'

/** Other names for the same host. Both forges serve SSH on port 443 under such a name. */
const ALIAS_PREFIX = /^(www|ssh|altssh)\./

export async function openForge(checkout: Checkout, remote: string): Promise<Forge> {
  const hosted = await locate(checkout, remote)
  // Loaded on demand, since most commands need neither.
  return hosted.kind === 'github'
    ? new (await import('./github/github')).GitHub(checkout, hosted)
    : new (await import('./gitlab/gitlab')).GitLab(checkout, hosted)
}

/** Which repository a remote is. The programs are always told, since they would choose `upstream` by themselves. */
export async function locate(checkout: Checkout, remote: string): Promise<Hosted> {
  const written = await remoteAddresses(checkout, remote)
  if (written.length === 0) throw environmentError(explained('forge.noRemote', { remote }))
  const addresses = written.flatMap((address) => parseAddress(address) ?? [])

  let lastHost: string | undefined
  for (const address of addresses) {
    for await (const host of hostsOf(checkout, address)) {
      lastHost = host
      const kind = publicKind(host) ?? (await ownKind(checkout, host))
      if (!kind) continue
      const folder = kind === 'gitlab' ? await folderOf(checkout, host) : ''
      const { path, isSsh } = address
      const isUnder = !isSsh && path.startsWith(folder)
      return { kind, host, folder, path: isUnder ? path.slice(folder.length) : path }
    }
  }
  const [first] = addresses
  if (!first || !lastHost) throw environmentError(explained('forge.notHosted', { remote }))
  // An Enterprise token names no host, so it is only a last hint, used when no login matched.
  const { GH_ENTERPRISE_TOKEN, GITHUB_ENTERPRISE_TOKEN } = checkout.environment
  if (GH_ENTERPRISE_TOKEN || GITHUB_ENTERPRISE_TOKEN)
    return { kind: 'github', host: lastHost, path: first.path, folder: '' }
  throw environmentError(explained('forge.unknownHost', { remote, host: lastHost }))
}

/** The name as it is written, and then what it is an SSH alias of. An alias may look like a host. */
async function* hostsOf(checkout: Checkout, { host, isSsh }: Address): AsyncGenerator<string> {
  const spellings = (given: string) => {
    const name = given.toLowerCase()
    return new Set([name.replace(ALIAS_PREFIX, ''), name, name.replace(/:\d+$/, '')])
  }
  yield* spellings(host)
  if (!isSsh) return
  // It prints the settings for that name, and connects to nothing.
  const real = /^hostname (\w\S*)$/m.exec(await ask(checkout, 'ssh', ['-G', host]))?.[1]
  if (real && real !== host) yield* spellings(real)
}

function publicKind(host: string): ForgeKind | undefined {
  if (host === 'github.com' || host.endsWith('.ghe.com')) return 'github'
  return host === 'gitlab.com' ? 'gitlab' : undefined
}

/** A host of one's own belongs to the program that is logged in to it. */
async function ownKind(checkout: Checkout, host: string): Promise<ForgeKind | undefined> {
  const isHost = (text = '') => text.toLowerCase().replace(/^https?:\/\/|\/$/g, '') === host
  const user = ['config', 'get', 'user', `--host=${host}`]
  if (isHost(checkout.environment.GH_HOST) || (await ask(checkout, 'gh', user))) return 'github'
  const isGitLab =
    (await ask(checkout, 'glab', user)) ||
    isHost(await ask(checkout, 'glab', ['config', 'get', 'host'])) ||
    // A login by token may have recorded no user.
    (await answer(checkout, 'glab', ['auth', 'status', `--hostname=${host}`]))?.ok
  return isGitLab ? 'gitlab' : undefined
}

async function folderOf(checkout: Checkout, host: string): Promise<string> {
  if (publicKind(host)) return ''
  const folder = await ask(checkout, 'glab', ['config', 'get', 'subfolder', `--host=${host}`])
  return folder && `${folder.replace(/^\/|\/$/g, '')}/`
}

/** Empty if the program is missing or fails. */
async function ask(checkout: Checkout, program: string, args: string[]): Promise<string> {
  const result = await answer(checkout, program, args)
  return result?.ok ? result.stdout.trim() : ''
}

async function answer({ folder, environment }: Checkout, program: string, args: string[]) {
  const file = findProgram(program, environment, folder)
  // glab reads any setting from the variable of its name, and would give `USER` for every host.
  const place = { cwd: folder, environment: { ...unattended(environment), USER: '' } }
  return file ? askProgram(file, args, place) : undefined
}
