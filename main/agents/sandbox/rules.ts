import path from 'node:path'

/** The rule that lets checks, set-up and Git hooks run outside the sandbox. */
export const CHECKS_OUTSIDE = 'Sandbox(checks outside)'

const RULE = /^Sandbox\((.+)\)$/s
/** A name, with `*.` for its subdomains, or an address. Either may have a port. */
const HOST = /^((\*\.)?[a-z\d_]([\w.-]*[a-z\d])?|\[[\da-f:]+\])(:\d{1,5})?$/i
export const ON_THIS_COMPUTER = /^(?:localhost|127\.0\.0\.1):(\d+)$/

/** The rule that opens a host, or a folder for writing. */
export function sandboxRule(hostOrFolder: string): string {
  return `Sandbox(${hostOrFolder})`
}

export function isSandboxRule(rule: string): boolean {
  return rule === CHECKS_OUTSIDE || hostsIn([rule]).length + foldersIn([rule]).length > 0
}

export function hostsIn(rules: string[]): string[] {
  return subjectsOf(rules).filter((subject) => HOST.test(subject))
}

export function foldersIn(rules: string[]): string[] {
  return subjectsOf(rules).filter((subject) => path.isAbsolute(subject))
}

export function localPortOf(rule: string): number | undefined {
  const port = ON_THIS_COMPUTER.exec(hostsIn([rule])[0] ?? '')?.[1]
  return port ? Number(port) : undefined
}

/** The rules that a sandbox takes only as it starts, as one text. Any other host is asked for as it is needed. */
export function readAtStart(rules: string[]): string {
  return [...foldersIn(rules), ...rules.flatMap((rule) => localPortOf(rule) ?? [])].join()
}

/** On the web's usual ports a name stands for itself. Any other port is a service of its own. */
export function hostName(host: string, port: number | undefined): string {
  const name = host.includes(':') && !host.startsWith('[') ? `[${host}]` : host
  const isAddress = /^(localhost|[\d.]+|\[.*\])$/.test(name)
  return !port || (!isAddress && [80, 443].includes(port)) ? name : `${name}:${port}`
}

/** Undefined for anything but a web address with a plain host. */
export function hostOfUrl(address: string): string | undefined {
  if (!/^https?:/i.test(address) || !URL.canParse(address)) return undefined
  const { hostname, port, protocol } = new URL(address)
  const host = hostName(hostname, Number(port) || (protocol === 'https:' ? 443 : 80))
  return HOST.test(host) ? host : undefined
}

function subjectsOf(rules: string[]): string[] {
  return rules.flatMap((rule) => RULE.exec(rule)?.[1] ?? [])
}
