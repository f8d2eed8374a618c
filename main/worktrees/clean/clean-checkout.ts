import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import type { Checkout } from '../../git/core'
import { followUnlock } from '../../git/worktrees/filters'
import { runCheckoutHook } from '../../git/hooks'
import { listUntracked } from '../../git/ls-files'
import { updateSubmodules } from '../../git/worktrees/submodules'
import { detachAt, isWorktree } from '../../git/worktrees/worktree'
import type { Config } from '../../specs/config/model'
import type { Environment } from '../../system/environment'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { parseJson } from '../../system/json'
import { learnSecrets } from '../../system/logs/secrets'
import { pathMatcher } from '../../system/path-patterns'
import { ProcessTree } from '../../system/processes/process-tree'
import { copyMissing } from '../copied-files'
import { secretsInFiles } from '../secrets/copied-secrets'
import { PRIVATE_FOLDER } from '../private-folder'
import type { Worktrees } from '../worktrees'
import { holdsAll, removeExtras, takeInventory, type Inventory } from './inventory'
import { redirectLinks } from './links'
import { guessInputs, inputsDiffer, watchReads } from './setup-inputs'

/** What a checkout is prepared with, beyond its commit. */
export interface Recipe {
  config: Config
  copy: string[]
  /** Differs whenever the set-up command or a copied file does. */
  digest: string
}

const preparedSchema = z.object({
  digest: z.string(),
  commit: z.string(),
  /** The tracked files that the set-up read. */
  inputs: z.array(z.string()),
  made: z.array(z.tuple([z.string(), z.string()])),
})
type Prepared = z.infer<typeof preparedSchema>

/** A worktree for checks. It holds a commit, the copied files, what set-up made and the kept caches, and nothing else. */
export class CleanCheckout {
  /** Its tag is the same each time, so that what an engine that died left running is found. */
  readonly processes: ProcessTree
  private readonly file: string
  private prepared: Prepared | undefined

  constructor(
    readonly folder: string,
    private readonly worktrees: Pick<Worktrees, 'add' | 'remove' | 'store' | 'installs'>,
  ) {
    this.processes = new ProcessTree(`${folder}.checks`)
    this.file = `${folder}.json`
    this.prepared = parseJson(
      unlessMissing(() => fs.readFileSync(this.file, 'utf8')) ?? '',
      preparedSchema,
    )
  }

  get name(): string {
    return path.basename(this.folder)
  }

  get number(): number {
    return Number(this.name.slice(1))
  }

  /** `setUp` is called only if what the last one made will not do. Gives false if it was, and failed. */
  async open(
    commit: string,
    environment: Environment,
    recipe: Recipe,
    setUp: (command: string) => Promise<boolean>,
  ): Promise<boolean> {
    const checkout = { folder: this.folder, environment }
    learnSecrets({}, secretsInFiles(this.worktrees.store.root, recipe.copy))
    const isNew = await this.checkOut(checkout, commit)
    await followUnlock(this.worktrees.store.root, checkout)
    if (recipe.config.worktree.submodules)
      await updateSubmodules(checkout, this.worktrees.store.root)

    const isKept = pathMatcher(recipe.config.gate.keep)
    const found = await takeInventory(checkout, isKept)
    const { prepared } = this
    const made: Inventory = new Map(prepared?.made)
    const isFit =
      !isNew &&
      prepared?.digest === recipe.digest &&
      holdsAll(found, made) &&
      !(
        recipe.config.worktree.setup &&
        (await inputsDiffer(checkout, { base: prepared.commit, head: commit }, prepared.inputs))
      )
    if (isFit) {
      await removeExtras(this.folder, found, made)
      return true
    }

    this.forget()
    if (!isNew) {
      await removeExtras(this.folder, found, new Map())
      await runCheckoutHook({ folder: this.worktrees.store.root, environment }, this.folder, commit)
    }
    return this.prepare(checkout, commit, recipe, setUp)
  }

  /** What has appeared beside the commit and the set-up. A new folder is one entry, ending in a slash. */
  async newFiles(environment: Environment): Promise<string[]> {
    const made = new Map(this.prepared?.made)
    const entries = await listUntracked({ folder: this.folder, environment })
    return entries.filter((entry) => !made.has(entry.replace(/\/$/, '')))
  }

  async remove(environment: Environment): Promise<void> {
    this.forget()
    if (fs.existsSync(this.folder))
      await this.worktrees.remove({ folder: this.worktrees.store.root, environment }, this.folder)
  }

  /** Gives whether the worktree had to be made. A check may have damaged it, and it holds nobody's work. */
  private async checkOut(checkout: Checkout, commit: string): Promise<boolean> {
    if (
      isWorktree(this.folder) &&
      (await detachAt(checkout, commit).then(
        () => true,
        () => false,
      ))
    )
      return false
    await fs.promises.rm(this.folder, { recursive: true, force: true })
    await this.worktrees.add({ ...checkout, folder: this.worktrees.store.root }, this.folder, {
      detachAt: commit,
    })
    return true
  }

  private async prepare(
    checkout: Checkout,
    commit: string,
    recipe: Recipe,
    setUp: (command: string) => Promise<boolean>,
  ): Promise<boolean> {
    const { config, copy, digest } = recipe
    const { root } = this.worktrees.store
    const { setup } = config.worktree
    await copyMissing(root, this.folder, copy)

    const installed = await this.worktrees.installs.install({ checkout, recipe, run: setUp })
    if (!installed) return false
    const { rest } = installed
    let isSetUp = true
    const read = rest
      ? await watchReads(checkout, async () => void (isSetUp = await setUp(rest)))
      : []
    if (!isSetUp) return false
    // A set-up may rewrite a lockfile, and the checks must see the commit's own.
    if (setup) await detachAt(checkout, commit)

    const isKept = pathMatcher(config.gate.keep)
    let made = await takeInventory(checkout, isKept)
    if (redirectLinks(root, this.folder, made)) made = await takeInventory(checkout, isKept)
    const isOwn = pathMatcher([...copy, PRIVATE_FOLDER])
    const inputs =
      read ??
      (await guessInputs(
        checkout,
        [...made.keys()].filter((entry) => !isOwn(entry)),
      ))
    this.prepared = { digest, commit, inputs: [...installed.inputs, ...inputs], made: [...made] }
    writeFileAtomic(this.file, JSON.stringify(this.prepared), { durable: false })
    return true
  }

  private forget(): void {
    this.prepared = undefined
    fs.rmSync(this.file, { force: true })
  }
}
