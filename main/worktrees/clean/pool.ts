import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Checkout } from '../../git/core'
import type { Config } from '../../specs/config/model'
import type { Environment } from '../../system/environment'
import { unlessMissing } from '../../system/files'
import { filesToCopy } from '../copied-files'
import type { Worktrees } from '../worktrees'
import { CleanCheckout, type Recipe } from './clean-checkout'

/** No change can have such a name, so these cannot be the merge worktrees of release 0.1.0, which lie beside them. */
const NAME = /^_\d+$/

/** A project's clean checkouts. There are as many as have been in use at once. */
export class CleanCheckouts {
  /** The last is the one that was used last, and so is likeliest to be set up for the next commit. */
  private readonly idle: CleanCheckout[]
  private readonly all: CleanCheckout[]

  /** Two pools must not share a number, since a set-up may name a database after it. */
  constructor(
    private readonly worktrees: Worktrees,
    private readonly place = {
      folder: path.dirname(worktrees.store.mergeWorktree('_1')),
      first: 1,
    },
  ) {
    const parent = place.folder
    const names = (unlessMissing(() => fs.readdirSync(parent)) ?? []).filter((name) =>
      NAME.test(name),
    )
    this.all = names.map((name) => new CleanCheckout(path.join(parent, name), worktrees))
    this.idle = [...this.all]
  }

  async use<T>(action: (checkout: CleanCheckout) => Promise<T>): Promise<T> {
    const checkout = this.idle.pop() ?? this.create()
    try {
      return await action(checkout)
    } finally {
      this.idle.push(checkout)
    }
  }

  /** Ends the checks that an engine which died has left running. */
  async endLeftovers(): Promise<void> {
    await Promise.all(this.idle.map(({ processes }) => processes.end()))
  }

  /** Frees the disk of those that are not in use. */
  async removeIdle(environment: Environment): Promise<void> {
    const checkouts = this.idle.splice(0)
    try {
      for (const checkout of checkouts) await checkout.remove(environment)
    } finally {
      this.idle.unshift(...checkouts)
    }
  }

  private create(): CleanCheckout {
    for (let number = this.place.first; ; number++) {
      const folder = path.join(this.place.folder, `_${number}`)
      if (this.all.some((each) => each.folder === folder)) continue
      const checkout = new CleanCheckout(folder, this.worktrees)
      this.all.push(checkout)
      return checkout
    }
  }
}

/** What a set-up made outside the sandbox does not show that it works inside, so `sandbox` names where it runs. */
export async function recipeFor(
  repository: Checkout,
  config: Config,
  sandbox: string,
): Promise<Recipe> {
  const copy = await filesToCopy(repository, config)
  const stamps = copy.map((entry) => {
    const stat = fs.statSync(path.join(repository.folder, entry), { throwIfNoEntry: false })
    return [entry, stat?.size, stat?.mtimeMs]
  })
  const { setup, submodules, lfs } = config.worktree
  const digest = createHash('sha256')
    .update(JSON.stringify([setup, submodules, lfs, stamps]) + sandbox)
    .digest('hex')
  return { config, copy, digest }
}
