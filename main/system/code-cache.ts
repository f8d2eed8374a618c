import fs from 'node:fs'
import Module from 'node:module'
import path from 'node:path'
import vm from 'node:vm'
import { crc32 } from 'node:zlib'
import { makeFolder, writeFileAtomic } from './files'
import { wavedeckHome } from './home'

const CHECKSUM_BYTES = 4

type ModuleFunction = (
  ...commonJs: [unknown, NodeJS.Require, NodeJS.Module, string, string]
) => void

/**
 * Keeps V8's compiled code of the bundle's files that are loaded after this call. Node 20 has no such
 * cache, and that of later versions leaves out the functions that were compiled while the program ran.
 * A file's name holds the hash of its text, so a name is key enough.
 */
export function useCodeCache(): void {
  // Not the system's folder for caches, which agents may write to.
  const folder = path.join(wavedeckHome(), 'code-cache', `${process.versions.v8}-${process.arch}`)
  const uncached = new Map<string, vm.Script>()
  const loadOther = require.extensions['.js']

  require.extensions['.js'] = (module, filename): unknown => {
    if (path.dirname(filename) !== __dirname) return loadOther(module, filename)
    const name = path.basename(filename)
    const cachedData = read(path.join(folder, name))
    const source = Module.wrap(fs.readFileSync(filename, 'utf8'))
    const script = new vm.Script(source, { filename, cachedData })
    if (!cachedData || script.cachedDataRejected) uncached.set(name, script)
    const run = script.runInThisContext() as ModuleFunction
    return run(module.exports, require, module, filename, __dirname)
  }
  process.once('exit', () => {
    // A command that only reads leaves no trace where Wavedeck has never run.
    if (uncached.size > 0 && fs.existsSync(wavedeckHome())) save(folder, uncached)
  })
}

/** V8 would crash on damaged code, as a power cut may leave it. */
function read(file: string): Buffer | undefined {
  try {
    const stored = fs.readFileSync(file)
    const code = stored.subarray(CHECKSUM_BYTES)
    return stored.readUInt32LE() === crc32(code) ? code : undefined
  } catch {
    return undefined
  }
}

function save(folder: string, scripts: Map<string, vm.Script>): void {
  try {
    makeFolder(folder, 0o700)
    const current = new Set(fs.readdirSync(__dirname))
    for (const name of fs.readdirSync(folder))
      if (!current.has(name)) fs.rmSync(path.join(folder, name), { force: true })
    for (const [name, script] of scripts) {
      const code = script.createCachedData()
      const checksum = Buffer.alloc(CHECKSUM_BYTES)
      checksum.writeUInt32LE(crc32(code))
      writeFileAtomic(path.join(folder, name), Buffer.concat([checksum, code]), { durable: false })
    }
  } catch {
    // Without the cache, the next start is only slower.
  }
}
