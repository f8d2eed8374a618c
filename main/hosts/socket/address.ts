import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Disposable } from '../../system/lifecycle'
import type { ProjectStore } from '../../system/project-store'

/** macOS allows a socket's path 104 bytes, and Linux 108. */
const MAX_PATH_BYTES = 100

/** A new socket address that only this user can reach: it lies in a folder that only they can enter. */
export function reserveAddress(
  store: ProjectStore,
  platform = process.platform,
): Disposable & { address: string } {
  // A pipe lies in no folder. Windows lets only its owner and administrators write to it.
  if (platform === 'win32') {
    const address = `\\\\.\\pipe\\wavedeck-${randomBytes(16).toString('hex')}`
    return { address, dispose: () => undefined }
  }
  const usual = store.file(`${randomBytes(3).toString('hex')}.sock`)
  if (Buffer.byteLength(usual) <= MAX_PATH_BYTES) {
    return { address: usual, dispose: () => fs.rmSync(usual, { force: true }) }
  }
  const base = Buffer.byteLength(os.tmpdir()) < 70 ? os.tmpdir() : '/tmp'
  const folder = fs.mkdtempSync(path.join(base, 'wavedeck-'))
  return {
    address: path.join(folder, 'engine.sock'),
    dispose: () => fs.rmSync(folder, { recursive: true, force: true }),
  }
}
