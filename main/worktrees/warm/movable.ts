import fs from 'node:fs'
import path from 'node:path'
import { gitSucceeds, type Checkout } from '../../git/core'
import { isInside, unlessMissing } from '../../system/files'
import { LINK, takeInventory } from '../clean/inventory'
import { isLockfile, saysWhatToInstall } from '../setup'

/** More would not fit on a command line. */
const MAX_ENTRIES = 200
const OWN_NAME = /WAVEDECK_(TASK_ID|PORT)/

/** Whether what a set-up has made would work as well in another worktree. `inputs` are the files that it read. */
export async function isMovable(
  checkout: Checkout,
  { command, made, inputs }: { command: string; made: string[]; inputs: string[] },
): Promise<boolean> {
  if (made.length === 0 || made.length > MAX_ENTRIES) return false
  const { folder } = checkout
  if (OWN_NAME.test(scriptsOf(folder, command, inputs))) return false

  for (const [entry, stamp] of await takeInventory(checkout, (entry) => !isAmong(entry, made))) {
    const target = stamp.startsWith(LINK) ? stamp.slice(LINK.length) : ''
    if (path.isAbsolute(target) && isInside(folder, target)) return false
    if (path.posix.basename(entry) === 'pyvenv.cfg') return false
  }
  // The makefiles of a native module name the folder too, and are not needed once it is built.
  const unused = ':(exclude,glob)**/node_modules/**/build/**'
  const paths = [...made.map((entry) => `:(literal)${entry}`), unused]
  const grep = ['grep', '--no-index', '--quiet', '-I', '-F', '-e', folder, '--', ...paths]
  return !(await gitSucceeds(checkout, grep, { accept: [1] }))
}

/** The command, the manifests, and the files that either names. Other inputs are source that it only builds. */
function scriptsOf(folder: string, command: string, inputs: string[]): string {
  const read = (file: string) =>
    unlessMissing(() => fs.readFileSync(path.join(folder, file), 'utf8')) ?? ''
  const manifests = inputs.filter((file) => saysWhatToInstall(file) && !isLockfile(file))
  const named = [command, ...manifests.map(read)].join('\n')
  return [named, ...inputs.filter((file) => named.includes(file)).map(read)].join('\n')
}

function isAmong(entry: string, made: string[]): boolean {
  return made.some((each) => entry === each || entry.startsWith(`${each}/`))
}
