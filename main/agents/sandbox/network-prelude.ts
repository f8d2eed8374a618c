import { ON_THIS_COMPUTER } from './rules'

/** The port of the proxy inside a sandbox on Linux. */
const PROXY_PORT = 3128

/**
 * Shell code that runs inside the sandbox before each command, so that every program finds the allowed `hosts`.
 * On Linux the command has a loopback of its own, and an allowed port of this computer is relayed into it.
 */
export function networkPrelude(hosts: string[], platform = process.platform): string {
  const local = new Map(
    hosts.flatMap((host) => {
      const port = ON_THIS_COMPUTER.exec(host)?.[1]
      return port ? [[Number(port), host] as const] : []
    }),
  )
  const relays = [...local].map(([port, host]) => {
    const listen = `TCP-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr`
    const proxy = `PROXY:127.0.0.1:${host},proxyport=${PROXY_PORT},proxyauth=srt:\${wavedeck_login##*:}`
    return `(socat ${listen} "${proxy}" </dev/null >/dev/null 2>&1 &)`
  })
  const onLinux = [
    'wavedeck_login=${HTTP_PROXY%@*}',
    ...relays,
    // The relays start in the background, so the command waits until they listen.
    ...[PROXY_PORT, ...local.keys()].map(untilListening),
  ]
  return [
    'if [ "$SANDBOX_RUNTIME" = 1 ]; then',
    // The sandbox also lists the private networks here, which it then gives no way to reach.
    'export NO_PROXY=localhost,127.0.0.1,::1 no_proxy=localhost,127.0.0.1,::1',
    ...(platform === 'linux' ? onLinux : []),
    'fi',
    '',
  ].join('\n')
}

function untilListening(port: number): string {
  const entry = `:${port.toString(16).toUpperCase().padStart(4, '0')} [0:]* 0A `
  return `(n=0; until grep -qs "${entry}" /proc/net/tcp /proc/net/tcp6 || [ $((n += 1)) -gt 100 ]; do sleep 0.02; done)`
}
