import fs from 'node:fs'
import path from 'node:path'
import { JobQueue } from '../system/async'
import { git, gitLine, type Checkout } from './core'

/** A bundle needs a ref. Like `ORIG_HEAD`, this one lies outside `refs/`, where no push or fetch looks. */
const BUNDLED = 'WAVEDECK_BUNDLE_HEAD'
const queue = new JobQueue()

/** Writes a commit to a file, with all its history that `base` lacks. */
export function writeBundle(
  checkout: Checkout,
  file: string,
  { commit, base }: { commit: string; base: string },
): Promise<void> {
  return queue.run(async () => {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
    // A crash leaves Git's lock behind.
    fs.rmSync(`${file}.lock`, { force: true })
    await git(checkout, ['update-ref', BUNDLED, commit])
    await git(checkout, ['bundle', 'create', '--quiet', file, BUNDLED, '--not', base])
    await git(checkout, ['update-ref', '-d', BUNDLED])
  })
}

/** Puts a bundle's objects in the repository, under no ref. Gives its commit, unless it cannot be read. */
export async function readBundle(checkout: Checkout, file: string): Promise<string | undefined> {
  const line = await gitLine(checkout, ['bundle', 'unbundle', file], { accept: 'any' })
  return line.split(' ')[0] || undefined
}
