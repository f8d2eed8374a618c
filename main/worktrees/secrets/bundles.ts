import fs from 'node:fs'
import path from 'node:path'
import { readBundle, writeBundle } from '../../git/bundle'
import type { Checkout } from '../../git/core'
import { unlessMissing } from '../../system/files'
import type { Job } from '../../tasks/job'

const EXTENSION = '.bundle'

/** A job's commits that no ref may hold. Each is a Git bundle in its private folder, outside the repository. */
export class Bundles {
  constructor(
    private readonly repository: Checkout,
    private readonly job: Job,
  ) {}

  has(name: string | number): boolean {
    return fs.existsSync(this.fileOf(name))
  }

  write(name: string | number, range: { commit: string; base: string }): Promise<void> {
    return writeBundle(this.repository, this.fileOf(name), range)
  }

  /** Git prunes what no ref holds, so call this before such a commit is used. Gives each one by its name. */
  async load(): Promise<Map<string, string>> {
    const commits = new Map<string, string>()
    for (const file of unlessMissing(() => fs.readdirSync(this.folder)) ?? []) {
      const { name, ext } = path.parse(file)
      const commit = ext === EXTENSION && (await readBundle(this.repository, this.fileOf(name)))
      if (commit) commits.set(name, commit)
    }
    return commits
  }

  delete(name: string | number): void {
    fs.rmSync(this.fileOf(name), { force: true })
  }

  deleteAll(): void {
    fs.rmSync(this.folder, { recursive: true, force: true })
  }

  private get folder(): string {
    return path.join(this.job.stateFolder, 'bundles')
  }

  private fileOf(name: string | number): string {
    return path.join(this.folder, `${name}${EXTENSION}`)
  }
}
