import path from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Checkout } from '../../git/core'
import { listUntracked } from '../../git/ls-files'
import { unlessMissing } from '../../system/files'
import { plainFs } from '../../system/plain-fs'
import { DEPENDENCY_FOLDERS } from '../setup'

/** Each untracked path of a checkout, with a stamp that changes when the file does. */
export type Inventory = Map<string, string>

export const FOLDER = 'folder'
export const LINK = 'link '
/** The walk is synchronous, which is several times faster, and so gives the terminals a turn this often. */
const ENTRIES_PER_TURN = 500

/** Lists all that is not tracked, apart from what `isKept`. */
export async function takeInventory(
  checkout: Checkout,
  isKept: (file: string) => boolean,
): Promise<Inventory> {
  const inventory: Inventory = new Map()
  const pending = (await listUntracked(checkout)).map((entry) => entry.replace(/\/$/, ''))
  for (let entry; (entry = pending.pop()) !== undefined;) {
    if (isKept(entry)) continue
    const file = path.join(checkout.folder, entry)
    const stat = plainFs.lstatSync(file, { throwIfNoEntry: false })
    if (stat?.isDirectory()) {
      inventory.set(entry, FOLDER)
      for (const name of plainFs.readdirSync(file)) pending.push(`${entry}/${name}`)
    } else if (stat?.isSymbolicLink()) inventory.set(entry, LINK + plainFs.readlinkSync(file))
    else if (stat) inventory.set(entry, `${stat.size} ${stat.mtimeMs} ${stat.ino}`)
    if (inventory.size % ENTRIES_PER_TURN === 0) await nextTurn()
  }
  return inventory
}

/** Whether every file of `wanted` is still there, and unchanged. */
export function holdsAll(found: Inventory, wanted: Inventory): boolean {
  return [...wanted].every(([entry, stamp]) => stamp === FOLDER || found.get(entry) === stamp)
}

/** Removes what `found` has beyond `wanted`. A folder stays for as long as something that is kept lies in it. */
export async function removeExtras(
  folder: string,
  found: Inventory,
  wanted: Inventory,
): Promise<void> {
  // Caches that were left in these would make an installer take the folder for a broken one.
  for (const entry of found.keys()) {
    if (DEPENDENCY_FOLDERS.includes(path.posix.basename(entry)) && !wanted.has(entry))
      await plainFs.promises.rm(path.join(folder, entry), { recursive: true, force: true })
  }
  let count = 0
  // A folder is listed before its contents.
  for (const [entry, stamp] of [...found].reverse()) {
    if (wanted.has(entry)) continue
    const file = path.join(folder, entry)
    if (stamp !== FOLDER) plainFs.rmSync(file, { force: true })
    else if (unlessMissing(() => plainFs.readdirSync(file))?.length === 0) plainFs.rmdirSync(file)
    if (++count % ENTRIES_PER_TURN === 0) await nextTurn()
  }
}
