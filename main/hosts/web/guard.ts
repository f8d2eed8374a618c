import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

/** Any port, because `ssh -L` may forward from another one. A name that could be rebound is refused. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/

/**
 * The path after the token, or undefined for a request that must not be served. The token is in the
 * path and not in a cookie, which browsers would hand to every other server on this machine.
 */
export function authorizedPath(
  { url = '', headers }: Pick<IncomingMessage, 'url' | 'headers'>,
  token: string,
): string | undefined {
  const { host = '', origin } = headers
  if (!LOCAL_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`))
    return undefined
  const [, given = '', rest] = /^\/([^/?]*)\/([^?]*)/.exec(url) ?? []
  const [actual, expected] = [Buffer.from(given), Buffer.from(token)]
  return actual.length === expected.length && timingSafeEqual(actual, expected) ? rest : undefined
}
