export interface Address {
  /** With its port, unless that is SSH's or Git's, which says nothing of where the web pages are. */
  host: string
  path: string
  isSsh: boolean
}

/** `git@host:path`. One letter before the colon is a drive. */
const SCP_LIKE = /^(?:[^@/]+@)?([\w][\w.-]+):(?!\/\/)(.+)$/

/** Undefined for a folder of this machine, and for whatever else names no `owner/name`. */
export function parseAddress(address: string): Address | undefined {
  const [, scpHost, scpPath] = SCP_LIKE.exec(address) ?? []
  if (scpHost && scpPath) return tidied({ host: scpHost, path: scpPath, isSsh: true })
  if (!URL.canParse(address)) return undefined
  const { protocol, host, hostname, pathname: path } = new URL(address)
  const isWeb = protocol.startsWith('http')
  return tidied({ host: isWeb ? host : hostname, path, isSsh: protocol.includes('ssh') })
}

function tidied(address: Address): Address | undefined {
  const path = address.path.replace(/^\/+|(\.git)?\/*$/g, '')
  return /^\w/.test(address.host) && isRepositoryPath(path) ? { ...address, path } : undefined
}

export function isRepositoryPath(path: string): boolean {
  return /^[\w.-]+(\/[\w.-]+)+$/.test(path) && !/(^|\/)\.+(\/|$)/.test(path)
}
