// electron-builder runs this on the app's folder, before it flips the fuses and signs.
import fs from 'node:fs'
import path from 'node:path'

/** node-pty publishes its macOS helper without the execute bit, and no terminal starts without it. */
export default function afterPack({ appOutDir, packager }) {
  const unpacked = path.join(packager.getResourcesDir(appOutDir), 'app.asar.unpacked')
  for (const file of fs.readdirSync(unpacked, { recursive: true })) {
    if (path.basename(file) === 'spawn-helper') fs.chmodSync(path.join(unpacked, file), 0o755)
  }
}
