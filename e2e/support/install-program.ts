import { execFile } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'

/** Debian's are old or missing, so these are conda-forge's builds. */
const PINNED = { gh: '2.102.0', glab: '1.91.0', nodejs: '22.21.1' }

const CACHE = path.join(
  process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'),
  'wavedeck/programs',
)

/** Gives the program, which micromamba installs on first use. */
export async function installProgram(name: keyof typeof PINNED): Promise<string> {
  const folder = path.join(CACHE, `${name}-${PINNED[name]}`)
  const program = path.join(folder, 'bin', name === 'nodejs' ? 'node' : name)
  if (fs.existsSync(folder)) return program

  // The folder appears whole or not at all, so of two workers that race, the second only wastes time.
  const staging = `${folder}-installing-${process.pid}`
  try {
    const source = ['--override-channels', '--channel=conda-forge', `${name}=${PINNED[name]}`]
    await promisify(execFile)('micromamba', ['create', '--yes', `--prefix=${staging}`, ...source])
    fs.renameSync(staging, folder)
  } catch (error) {
    if (!fs.existsSync(folder)) throw error
  } finally {
    fs.rmSync(staging, { recursive: true, force: true })
  }
  return program
}
