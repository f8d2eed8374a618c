import fs from 'node:fs'
import path from 'node:path'
import { transcriptPaths } from '../agents/transcripts'
import { git, gitFields, gitLine, type Checkout } from '../git/core'
import { commonFolderOf, gitFolderOf } from '../git/process/folders'
import { SPEC_FOLDER } from '../specs/paths'
import type { Environment } from '../system/environment'
import { pathMatcher } from '../system/path-patterns'
import type { ProjectStore } from '../system/project-store'
import type { Job } from '../tasks/job'
import { findByProducts } from './by-products'
import { PRIVATE_FOLDER } from './private-folder'

// A tester's worktree is a linked one, so that hooks, filters and the user's trust hold there. But nothing in it may
// become an object of the repository, where the implementer could read it.

/** The files that a tester has added or changed. Git only compares them, and stores none. */
export async function testerFiles({ state }: Job, checkout: Checkout): Promise<string[]> {
  const [changed, added, byProducts] = await Promise.all([
    gitFields(checkout, [
      'diff',
      '--name-only',
      '--no-renames',
      '--diff-filter=d',
      '-z',
      'HEAD',
      '--',
    ]),
    gitFields(checkout, ['ls-files', '--others', '--exclude-standard', '-z']),
    findByProducts(checkout),
  ])
  const foreign = [...byProducts, ...state.worktree.copied]
  const isOwn = pathMatcher([SPEC_FOLDER, PRIVATE_FOLDER])
  return [...changed, ...added].filter(
    (file) => !isOwn(file) && !foreign.some((each) => `${file}/`.startsWith(`${each}/`)),
  )
}

/** It lies where the sandbox lets the tester write. */
export function privateRepositoryOf(worktree: string): string {
  return path.join(`${worktree}.reports`, 'private.git')
}

/** Makes the repository that the tester's `git` works in. It has the base and nothing else, so no other branch shows. */
export async function openPrivateRepository(checkout: Checkout): Promise<void> {
  const folder = privateRepositoryOf(checkout.folder)
  const index = path.join(folder, 'index')
  if (fs.existsSync(index)) return

  const base = await gitLine(checkout, ['rev-parse', 'HEAD'])
  fs.rmSync(folder, { recursive: true, force: true })
  fs.mkdirSync(folder, { recursive: true })
  const format = await gitLine(checkout, ['rev-parse', '--show-object-format'])
  await git(checkout, ['init', '--quiet', '--bare', `--object-format=${format}`, folder])
  const objects = await gitLine(checkout, [
    'rev-list',
    '--objects',
    '--no-object-names',
    '--no-walk',
    base,
  ])
  await git(
    checkout,
    ['pack-objects', '--quiet', '--window=0', path.join(folder, 'objects', 'pack', 'pack')],
    {
      input: `${objects}\n`,
    },
  )
  fs.writeFileSync(path.join(folder, 'shallow'), `${base}\n`)
  fs.writeFileSync(path.join(folder, 'HEAD'), 'ref: refs/heads/tests\n')
  fs.writeFileSync(path.join(folder, 'refs', 'heads', 'tests'), `${base}\n`)
  const identity =
    '[user]\n\tname = Tester\n\temail = tester@localhost\n[commit]\n\tgpgSign = false\n'
  fs.appendFileSync(path.join(folder, 'config'), identity)
  fs.cpSync(path.join(gitFolderOf(checkout.folder), 'index'), index, { preserveTimestamps: true })
}

/** What a job's agent must not read, so that tests and code are written apart. */
export function unreadableFor(job: Job, store: ProjectStore, environment: Environment): string[] {
  const { owner } = job
  const others = job.isTester
    ? [owner, ...owner.sides.filter((each) => each !== job)]
    : [owner.sideJob('tests')]
  const transcripts = transcriptPaths(
    others.map(({ place }) => place.worktree),
    environment,
  )
  if (!job.isTester)
    return [store.sealedFolder, ...(owner.state.sealed.tests?.sources ?? []), ...transcripts]
  const code = ['worktrees', 'merge', 'checks'].map((name) => store.file(name))
  const elsewhere = owner.place.isGuest ? [owner.place.worktree] : []
  return [
    ...code,
    ...elsewhere,
    store.sealedCheckouts,
    path.join(commonFolderOf(store.root), 'objects'),
    ...transcripts,
  ]
}
