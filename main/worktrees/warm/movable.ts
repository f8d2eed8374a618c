import path from 'node:path'
import { gitSucceeds, type Checkout } from '../../git/core'
import { isInside } from '../../system/files'
import { LINK, takeInventory } from '../clean/inventory'

/** More would not fit on a command line, and a set-up that reads so much seldom gives the same result twice. */
const MAX_PATHS = 200

/** Whether what a set-up has made would work as well in another worktree. `inputs` are the files that it read. */
export async function isMovable(
  checkout: Checkout,
  { command, made, inputs }: { command: string; made: string[]; inputs: string[] },
): Promise<boolean> {
  if (made.length === 0 || Math.max(made.length, inputs.length) > MAX_PATHS) return false
  const { folder } = checkout
  const grep = (...args: string[]) =>
    gitSucceeds(checkout, ['grep', '--quiet', '-I', ...args], { accept: [1] })
  const literally = (entries: string[]) => entries.map((entry) => `:(literal)${entry}`)

  const ownName = 'WAVEDECK_(TASK_ID|PORT)'
  if (new RegExp(ownName).test(command)) return false
  if (inputs.length > 0 && (await grep('-E', ownName, '--', ...literally(inputs)))) return false

  for (const [entry, stamp] of await takeInventory(checkout, (entry) => !isAmong(entry, made))) {
    const target = stamp.startsWith(LINK) ? stamp.slice(LINK.length) : ''
    if (path.isAbsolute(target) && isInside(folder, target)) return false
    if (path.posix.basename(entry) === 'pyvenv.cfg') return false
  }
  // The makefiles of a native module name the folder too, and are not needed once it is built.
  const unused = ':(exclude,glob)**/node_modules/**/build/**'
  return !(await grep('--no-index', '-F', '-e', folder, '--', ...literally(made), unused))
}

function isAmong(entry: string, made: string[]): boolean {
  return made.some((each) => entry === each || entry.startsWith(`${each}/`))
}
