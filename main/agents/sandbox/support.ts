import { spawnSync } from 'node:child_process'
import os from 'node:os'
import { msg, type Message } from '#contract/message'
import { findProgram, type Environment } from '../../system/environment'
import { oneLine } from '../../system/text'

/** On Linux the sandbox needs these two. macOS brings its own. */
export interface SandboxPrograms {
  bwrapPath?: string
  socatPath?: string
}

export type Support =
  | { isAvailable: true; programs: SandboxPrograms }
  | { isAvailable: false; message: Message; remedy: Message }

/** The namespaces that the sandbox asks for. A container or AppArmor may refuse them. */
const TRIAL = ['--unshare-user', '--unshare-pid', '--unshare-net', '--ro-bind', '/', '/']

/** Whether commands can be run in a sandbox here. */
export function findSupport(environment: Environment, platform = process.platform): Support {
  if (platform === 'darwin') return { isAvailable: true, programs: {} }
  if (platform !== 'linux') return lacking(msg('sandbox.noneHere'), msg('sandbox.noneHere.remedy'))

  const [bwrapPath, socatPath] = ['bwrap', 'socat'].map((name) =>
    findProgram(name, environment, os.homedir()),
  )
  if (!bwrapPath || !socatPath) {
    const missing = [!bwrapPath && 'bubblewrap', !socatPath && 'socat'].flatMap(
      (name) => name || [],
    )
    return lacking(msg('sandbox.missing', { missing }), msg('sandbox.missing.remedy'))
  }
  const args = [...TRIAL, '--proc', '/proc', '/bin/sh', '-c', ':']
  const { status, stderr } = spawnSync(bwrapPath, args, { env: {}, timeout: 5000 })
  if (status === 0) return { isAvailable: true, programs: { bwrapPath, socatPath } }
  return lacking(
    msg('sandbox.refused', { output: oneLine(String(stderr)) }),
    msg('sandbox.refused.remedy'),
  )
}

function lacking(message: Message, remedy: Message): Support {
  return { isAvailable: false, message, remedy }
}
