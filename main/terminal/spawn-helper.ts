import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'

/** On macOS node-pty starts every program through a helper, which npm installs without the execute bit. */
export function makeSpawnHelperExecutable(): void {
  if (process.platform !== 'darwin') return
  const nodePty = path.dirname(createRequire(__filename).resolve('node-pty/package.json'))
  const helper = path.join(nodePty, 'prebuilds', `darwin-${process.arch}`, 'spawn-helper')
  try {
    if ((fs.statSync(helper).mode & 0o111) === 0) fs.chmodSync(helper, 0o755)
  } catch {
    // It was compiled instead, or it is the packaged app's, which has the bit.
  }
}
