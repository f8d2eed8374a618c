import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { isPlaceholder } from '../agents/sandbox/placeholders'
import { gitFields, type Checkout } from '../git/core'
import { listUntracked } from '../git/ls-files'
import { isWorktree } from '../git/worktrees/worktree'
import { unlessMissing } from '../system/files'
import { parseJson } from '../system/json'
import { makePrivateFolder, PRIVATE_FOLDER } from './private-folder'

const RECORD = 'setup-files.json'
/** Each untracked entry that a set-up made, with the time by which it had, and a file's digest. */
const recordSchema = z.record(
  z.string(),
  z.object({ at: z.number(), digest: z.string().optional() }),
)
const MAX_DIGESTED_BYTES = 20 * 1024 * 1024

const CACHE =
  /^(node_modules|__pycache__|\.(\w+_cache|tox|nox|turbo|next|gradle|parcel-cache|nyc_output))$/
/** These mark a virtual environment, and by convention any cache, such as Cargo's `target`. */
const CACHE_MARKERS = ['pyvenv.cfg', 'CACHEDIR.TAG']
const CORE_DUMP = /^(.+\.)?core(\.\d+)?$/

/** Whether an entry holds only what an install or a build makes again, or is the dump of a crash. */
export function isDisposable(worktree: string, entry: string): boolean {
  const file = path.join(worktree, entry)
  const name = path.basename(entry)
  if (CACHE.test(name)) return true
  const stat = fs.lstatSync(file, { throwIfNoEntry: false })
  if (isPlaceholder(entry, stat)) return true
  if (stat?.isDirectory())
    return CACHE_MARKERS.some((marker) => fs.existsSync(path.join(file, marker)))
  return CORE_DUMP.test(name) && stat?.isFile() === true && isCoreDump(file)
}

/** Runs a set-up, and writes down what it made. */
export async function recordingSetup(
  checkout: Checkout,
  setUp: () => Promise<void>,
): Promise<void> {
  const known = readRecord(checkout.folder)
  const before = new Set(await listUntracked(checkout))
  try {
    await setUp()
  } finally {
    const made = (await listUntracked(checkout)).filter((entry) => !before.has(entry))
    // A file's time has a fraction of a millisecond, and the clock's has none.
    const now = Date.now() + 1
    const record = {
      ...known,
      ...Object.fromEntries(
        made.map((entry) => [
          entry.replace(/\/$/, ''),
          { at: now, digest: digestOf(path.join(checkout.folder, entry)) },
        ]),
      ),
    }
    const file = path.join(makePrivateFolder(checkout.folder), RECORD)
    fs.rmSync(file, { force: true })
    fs.writeFileSync(file, JSON.stringify(record))
  }
}

/** A test of whether a set-up made a file, and nobody has changed it since. */
export function madeBySetup(worktree: string): (file: string) => boolean {
  const record = new Map(Object.entries(readRecord(worktree)))
  return (file) => {
    const made = lineageOf(file)
      .map((entry) => record.get(entry))
      .find(Boolean)
    if (!made) return false
    const place = path.join(worktree, file)
    if ((fs.lstatSync(place, { throwIfNoEntry: false })?.mtimeMs ?? 0) <= made.at) return true
    // `git stash -u` and a second install write the same file again.
    return made.digest !== undefined && made.digest === digestOf(place)
  }
}

function digestOf(file: string): string | undefined {
  const stat = fs.lstatSync(file, { throwIfNoEntry: false })
  if (!stat?.isFile() || stat.size > MAX_DIGESTED_BYTES) return undefined
  return createHash('sha256').update(fs.readFileSync(file)).digest('hex')
}

/** What set-up and checks have left that Git does not ignore. It is no part of the work. `known` are the untracked files, if they have just been listed. */
export async function findByProducts(checkout: Checkout, known?: string[]): Promise<string[]> {
  const { folder } = checkout
  if (!isWorktree(folder)) return []
  const untracked =
    known ?? (await gitFields(checkout, ['ls-files', '--others', '--exclude-standard', '-z']))
  const isFromSetup = madeBySetup(folder)
  const verdicts = new Map<string, boolean>()
  const isDropped = (entry: string) =>
    verdicts.get(entry) ?? verdicts.set(entry, isDisposable(folder, entry)).get(entry)
  const found = untracked.flatMap((entry) => {
    const file = entry.replace(/\/$/, '')
    return lineageOf(file).find(isDropped) ?? (isFromSetup(file) ? file : [])
  })
  return [...new Set(found)]
}

/** A path's folders from the top, and then the path. */
function lineageOf(file: string): string[] {
  return file.split('/').map((_name, index, names) => names.slice(0, index + 1).join('/'))
}

function readRecord(worktree: string): z.infer<typeof recordSchema> {
  const text = unlessMissing(() =>
    fs.readFileSync(path.join(worktree, PRIVATE_FOLDER, RECORD), 'utf8'),
  )
  return parseJson(text ?? '', recordSchema) ?? {}
}

function isCoreDump(file: string): boolean {
  const header = Buffer.alloc(4)
  const descriptor = fs.openSync(file, 'r')
  fs.readSync(descriptor, header)
  fs.closeSync(descriptor)
  return header.toString('latin1') === '\x7fELF'
}
