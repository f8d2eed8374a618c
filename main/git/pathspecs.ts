import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { git, type Checkout } from './core'

/**
 * Runs a command on any number of paths. They go through a file, since Git outlives an engine that is killed, and
 * would then read an empty stdin. With no paths, `reset` moves the branch, and `add` stages every file.
 */
export async function gitOnPaths(
  checkout: Checkout,
  args: string[],
  pathspecs: string[],
  options?: { accept: number[] },
): Promise<void> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wavedeck-'))
  const file = path.join(folder, 'pathspecs')
  try {
    fs.writeFileSync(file, pathspecs.join('\0'))
    await git(checkout, [...args, `--pathspec-from-file=${file}`, '--pathspec-file-nul'], options)
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}
