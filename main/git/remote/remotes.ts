import { git, gitLine, gitLines, type Checkout } from '../core'

export function listRemotes(checkout: Checkout): Promise<string[]> {
  return gitLines(checkout, ['remote'])
}

export async function addRemote(checkout: Checkout, name: string, address: string): Promise<void> {
  await git(checkout, ['remote', 'add', '--', name, address])
}

export async function removeRemote(checkout: Checkout, name: string): Promise<void> {
  await git(checkout, ['remote', 'remove', name])
}

/** As the user wrote it, and then as `insteadOf` rewrites it. Empty if there is no such remote. */
export async function remoteAddresses(checkout: Checkout, remote: string): Promise<string[]> {
  const written = await setting(checkout, `remote.${remote}.url`)
  if (!written) return []
  return [...new Set([written, await gitLine(checkout, ['remote', 'get-url', '--', remote])])]
}

/** Where the user pushes, if they fetch from somewhere else. */
export function defaultPushRemote(checkout: Checkout): Promise<string | undefined> {
  return setting(checkout, 'remote.pushDefault')
}

async function setting(checkout: Checkout, key: string): Promise<string | undefined> {
  return (await gitLine(checkout, ['config', '--get', key], { accept: [1] })) || undefined
}
