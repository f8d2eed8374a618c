import fs from 'node:fs'
import path from 'node:path'
import { isInside, unlessMissing } from '../../system/files'
import type { TurnRequest } from '../headless/cli'
import type { Boundary } from '../sandbox/boundary'
import { readUsersConfig, tomlTable } from './config'

/** A command that one of the user's rules allows would run outside the sandbox. */
export const NO_RULES = '--ignore-rules'

/** These settings apply only to `workspace-write`, and a user who set them relies on them. */
const OWN_OPENINGS = /^[^#\n]*\b(network_access\s*=\s*true|writable_roots\s*=\s*\[\s*[^\s\]])/m
const THIS_COMPUTER = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]):\d+$/i

/** Sets Codex's own sandbox for one turn. */
export function sandboxArguments(request: TurnRequest): string[] {
  const { access, confinement, taskFile, environment } = request
  if (access.unrestricted) return ['--sandbox=danger-full-access']
  if (confinement && !OWN_OPENINGS.test(readUsersConfig(environment)))
    return withinBoundary(confinement.boundary)
  if (access.edit) return ['--sandbox=workspace-write']
  // The sandbox can open a folder for writing, but not one file. Git ignores this one.
  return [NO_RULES, ...profile('wavedeck-read-only', { [path.dirname(taskFile)]: 'write' })]
}

function profile(name: string, paths: Record<string, string>): string[] {
  return [
    `--config=default_permissions="${name}"`,
    `--config=permissions.${name}.filesystem=${tomlTable({ ':root': 'read', ...paths })}`,
  ]
}

function withinBoundary({ filesystem, hosts }: Boundary): string[] {
  const { allowWrite, denyWrite, denyRead, allowRead } = filesystem
  const each = (keys: string[], value: string) =>
    Object.fromEntries(keys.map((key) => [key, value]))
  const shown = [...allowRead, ...allowWrite]
  const hidden = denyRead.flatMap((folder) => hiddenIn(folder, shown))
  // Codex opens every port of a host, which on this computer would be all the user's services.
  const names = hosts
    .filter((host) => !THIS_COMPUTER.test(host))
    .map((host) => host.replace(/:\d+$/, ''))
  const domains = tomlTable(each(names, 'allow'))
  return [
    ...profile('wavedeck', {
      ...each(allowWrite, 'write'),
      ...each(denyWrite, 'read'),
      ...each(hidden, 'deny'),
    }),
    // Without the proxy the whole network would be open. A Codex that has none refuses this flag.
    '--enable=network_proxy',
    `--config=permissions.wavedeck.network={enabled=true,allow_local_binding=true,domains=${domains}}`,
  ]
}

/** Codex cannot show a part of a hidden folder, so all that lies around `shown` is hidden instead. */
function hiddenIn(folder: string, shown: string[]): string[] {
  if (shown.includes(folder) || !fs.existsSync(folder)) return []
  if (!shown.some((each) => isInside(folder, each))) return [folder]
  const names = unlessMissing(() => fs.readdirSync(folder)) ?? []
  return names.flatMap((name) => hiddenIn(path.join(folder, name), shown))
}
