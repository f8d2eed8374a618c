import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { installOnce } from './install-once'

/** Debian's are old or missing, so these are conda-forge's builds. */
const PINNED = { gh: '2.102.0', glab: '1.91.0', nodejs: '22.21.1' }

/** Gives the program, which micromamba installs on first use. */
export async function installProgram(name: keyof typeof PINNED): Promise<string> {
  const source = ['--override-channels', '--channel=conda-forge', `${name}=${PINNED[name]}`]
  const folder = await installOnce(`programs/${name}-${PINNED[name]}`, (staging) =>
    promisify(execFile)('micromamba', ['create', '--yes', `--prefix=${staging}`, ...source]),
  )
  return path.join(folder, 'bin', name === 'nodejs' ? 'node' : name)
}
