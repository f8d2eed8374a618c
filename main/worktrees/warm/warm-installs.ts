import { createHash, randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { readHead } from '../../git/commit'
import type { Checkout } from '../../git/core'
import { listUntracked } from '../../git/ls-files'
import { hasUncommittedEdits } from '../../git/status'
import type { Config } from '../../specs/config/model'
import { SPEC_FOLDER } from '../../specs/paths'
import { JobQueue } from '../../system/async'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { parseJson } from '../../system/json'
import { plainFs } from '../../system/plain-fs'
import { askProgram } from '../../system/programs/run-program'
import { guessInputs, inputsDiffer, watchReads } from '../clean/setup-inputs'
import { PRIVATE_FOLDER } from '../private-folder'
import { DEPENDENCY_FOLDERS } from '../setup'
import { cloneEntries } from './clone-files'
import { splitSetup } from './install-step'
import { isMovable } from './movable'

/** One for the base's lockfile, and one for a task that changes it. */
const MAX_KEPT = 2
const RECORD = 'install.json'
const FILES = 'files'

const recordSchema = z.object({
  version: z.literal(1),
  key: z.string(),
  commit: z.string(),
  /** The tracked files that the install read, and the entries that it made. */
  inputs: z.array(z.string()),
  made: z.array(z.string()),
})
type Kept = z.infer<typeof recordSchema> & { folder: string }

interface Request {
  checkout: Checkout
  /** The digest differs whenever the set-up command or a copied file does. */
  recipe: { config: Config; digest: string }
  signal?: AbortSignal
  /** Runs a command in the checkout, and gives whether it passed. */
  run(command: string): Promise<boolean>
  onClone?(command: string): void
}

/** Installs a project's dependencies once for each lockfile, and clones the result into other worktrees. */
export class WarmInstalls {
  /** A worktree that needs an install which is under way waits for it. */
  private readonly queue = new JobQueue()
  private readonly immovable = new Set<string>()
  private readonly inUse: string[] = []

  constructor(private readonly folder: string) {}

  /** Does the first part of a set-up. Gives what is left to run and the files that this part depends on, or undefined if it failed. */
  async install(request: Request): Promise<{ rest: string | null; inputs: string[] } | undefined> {
    const { checkout, recipe, signal } = request
    const { setup, warm } = recipe.config.worktree
    const whole = { rest: setup, inputs: [] }
    const { install, rest } = splitSetup(setup ?? '', warm)
    if (!install || !(await isFresh(checkout))) return whole
    const key = await keyOf(request)

    const found = await this.queue.run(async () => {
      if (this.immovable.has(key)) return 'immovable'
      const { id: commit } = await readHead(checkout)
      const kept = await this.find(checkout, key, commit)
      if (kept) this.inUse.push(kept.folder)
      return kept ? { kept, inputs: kept.inputs } : this.prepare(request, install, { key, commit })
    }, signal)
    if (found === 'immovable') return whole
    if (found?.kept) await this.clone(request, install, found.kept)
    return found && { rest, inputs: found.inputs }
  }

  /** Removes those that have not been used since then. */
  expire(cutoff: number): Promise<void> {
    return this.queue.run(() => this.remove((usedAt) => usedAt < cutoff))
  }

  private async find(checkout: Checkout, key: string, commit: string): Promise<Kept | undefined> {
    for (const { folder } of this.list()) {
      const text = unlessMissing(() => fs.readFileSync(path.join(folder, RECORD), 'utf8'))
      const record = parseJson(text ?? '', recordSchema)
      if (record?.key !== key) continue
      if (!(await inputsDiffer(checkout, { base: record.commit, head: commit }, record.inputs)))
        return { ...record, folder }
    }
    return undefined
  }

  private async clone(request: Request, command: string, { folder, made }: Kept): Promise<void> {
    const target = request.checkout.folder
    request.onClone?.(command)
    try {
      fs.utimesSync(folder, new Date(), new Date())
      const missing = made.filter((entry) => !fs.existsSync(path.join(target, entry)))
      await cloneEntries(path.join(folder, FILES), target, missing)
    } finally {
      this.inUse.splice(this.inUse.indexOf(folder), 1)
    }
  }

  private async prepare(
    request: Request,
    command: string,
    { key, commit }: { key: string; commit: string },
  ): Promise<{ inputs: string[]; kept?: Kept } | undefined> {
    const { checkout } = request
    const before = new Set(await listUntracked(checkout))
    let hasPassed = false
    const read = await watchReads(
      checkout,
      async () => void (hasPassed = await request.run(command)),
    )
    if (!hasPassed) return undefined
    const made = (await listUntracked(checkout))
      .filter((entry) => !before.has(entry) && entry !== `${PRIVATE_FOLDER}/`)
      .map((entry) => entry.replace(/\/$/, ''))
    const inputs = read ?? (await guessInputs(checkout, made))

    if (await isMovable(checkout, { command, made, inputs })) {
      await this.remove((_usedAt, rank) => rank >= MAX_KEPT - 1)
      const folder = path.join(this.folder, randomUUID())
      await cloneEntries(checkout.folder, path.join(folder, FILES), made)
      // Last, so that half a copy is never found.
      writeFileAtomic(
        path.join(folder, RECORD),
        JSON.stringify({ version: 1, key, commit, inputs, made }),
      )
    } else this.immovable.add(key)
    return { inputs }
  }

  /** The most recently used first. */
  private list(): { folder: string; usedAt: number }[] {
    return (unlessMissing(() => fs.readdirSync(this.folder)) ?? [])
      .map((name) => path.join(this.folder, name))
      .map((folder) => ({ folder, usedAt: fs.statSync(folder).mtimeMs }))
      .sort((a, b) => b.usedAt - a.usedAt)
  }

  private async remove(isDue: (usedAt: number, rank: number) => boolean): Promise<void> {
    for (const [rank, { folder, usedAt }] of this.list().entries()) {
      if (!isDue(usedAt, rank) || this.inUse.includes(folder)) continue
      fs.rmSync(path.join(folder, RECORD), { force: true })
      await plainFs.promises.rm(folder, { recursive: true, force: true })
    }
  }
}

/** Whether it is as its commit says, with nothing installed yet. */
async function isFresh(checkout: Checkout): Promise<boolean> {
  const isInstalled = (entry: string) => DEPENDENCY_FOLDERS.includes(path.posix.basename(entry))
  return (
    !(await listUntracked(checkout)).some(isInstalled) &&
    !(await hasUncommittedEdits(checkout, SPEC_FOLDER))
  )
}

/** Native modules are built for one version of Node. */
async function keyOf({ checkout: { folder, environment }, recipe }: Request): Promise<string> {
  const node = await askProgram('node', ['--version'], { cwd: folder, environment })
  return createHash('sha256').update(`${recipe.digest} ${node.stdout}`).digest('hex')
}
