import path from 'node:path'
import { findProgram } from '../../system/environment'
import { writeScript } from '../../system/programs/script'
import { quoteForShell } from '../../system/programs/shell'
import { enclosingPrefix } from '../sandbox/enclose'
import type { TurnRequest } from './cli'
import type { Confinement } from './confinement'

/** Commands can read this part of the agent's state, and cannot write to it. */
export function enclosedShellIn(stateFolder: string): string {
  return path.join(stateFolder, 'sandbox', 'bin', 'bash')
}

/**
 * Writes a stand-in for `bash -c`, which runs the command in the sandbox unless the user has allowed it.
 * `opening` are its first lines, in which `$real` is the real shell.
 */
export function writeEnclosedShell(
  { folder, environment }: Pick<TurnRequest, 'folder' | 'environment'>,
  { policyFile, outside }: Confinement,
  opening: string[] = [],
): string {
  const words = (...list: string[]) => list.map((word) => quoteForShell(word)).join(' ')
  const judge = words(process.execPath, path.join(__dirname, 'is-allowed.js'))
  const ifAllowed = `NODE_OPTIONS= ELECTRON_RUN_AS_NODE=1 ${judge} "$2" ${words(...outside)}`
  const lines = [
    '#!/bin/sh',
    `real=${words(findProgram('bash', environment, folder) ?? '/bin/sh')}`,
    ...opening,
    ...(outside.length > 0 ? [`[ "$1" = -c ] && ${ifAllowed} && exec "$real" "$@"`] : []),
    `${enclosingPrefix(policyFile)} "$real" "$@"`,
    '',
  ]
  const file = enclosedShellIn(folder)
  writeScript(file, lines.join('\n'))
  return file
}
