import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { plainFs } from '../../system/plain-fs'

/** Copy-on-write where the file system has it, and else a real copy. A hard link would carry an edit to every worktree. */
const COPY_FLAGS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['-a', '--reflink=auto'],
  darwin: ['-pRc'],
}

/** `cp` is several times faster than Node's own copy, on a folder of many small files. */
export async function cloneEntries(from: string, to: string, entries: string[]): Promise<void> {
  const flags = COPY_FLAGS[process.platform]
  for (const entry of entries) {
    const [source, target] = [path.join(from, entry), path.join(to, entry)]
    fs.mkdirSync(path.dirname(target), { recursive: true })
    if (flags) await promisify(execFile)('/bin/cp', [...flags, source, target], { env: {} })
    else
      await plainFs.promises.cp(source, target, {
        recursive: true,
        verbatimSymlinks: true,
        preserveTimestamps: true,
      })
  }
}
