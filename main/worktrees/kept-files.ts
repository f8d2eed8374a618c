import path from 'node:path'
import { git, gitFields, nulSeparated, type Checkout } from '../git/core'
import { unlessMissing } from '../system/files'
import { pathMatcher } from '../system/path-patterns'
import { plainFs as fs } from '../system/plain-fs'
import type { Job } from '../tasks/job'
import { isDisposable, madeBySetup } from './by-products'
import { takeInventory, FOLDER } from './clean/inventory'
import { PRIVATE_FOLDER } from './private-folder'
import { testerFiles } from './tester-worktree'

/** These are kept, but a build makes them again, so they do not count as work that is in no branch. */
const isBuildOutput = pathMatcher([
  ...[
    'dist',
    'build',
    'out',
    'coverage',
    'htmlcov',
    'test-results',
    '*.egg-info',
    '.coverage',
    '.DS_Store',
  ],
  ...['*.{o,pyc,class,tsbuildinfo}', '.eslintcache', '.cache'],
  // Wavedeck writes this one itself.
  '.claude/skills/planning',
])

/** The files of a job that no snapshot holds, such as ignored ones. They wait in a private folder, outside Git. */
export class KeptFiles {
  private readonly folder: string
  private readonly worktree: string

  /** `name` is the number of the snapshot that they go with, or `trash`. */
  constructor(job: Job, name: number | 'trash') {
    this.folder = path.join(job.stateFolder, 'files', String(name))
    this.worktree = job.place.worktree
  }

  /** Moves these entries out of the worktree. A file that was kept before gives way to the newer one. */
  takeOut(entries: string[]): void {
    for (const entry of entries)
      move(path.join(this.worktree, entry), path.join(this.folder, entry), { replaces: true })
  }

  /** Moves them back, all or those that are named. One whose place is taken stays here. */
  putBack(entries = [''], { replaces = false } = {}): void {
    for (const entry of entries)
      move(path.join(this.folder, entry), path.join(this.worktree, entry), { replaces })
  }

  delete(): void {
    fs.rmSync(this.folder, { recursive: true, force: true })
  }
}

/** What would be lost with a worktree, although `commit` is saved. `hasWork` says whether someone made any of it by hand. */
export async function findUnsaved(
  job: Job,
  repository: Checkout,
  commit: string,
): Promise<{ files: string[]; hasWork: boolean }> {
  const checkout = { ...repository, folder: job.place.worktree }
  const saved = new Set(await gitFields(checkout, ['ls-tree', '-r', '--name-only', '-z', commit]))
  const isLeftOut = (entry: string) =>
    saved.has(entry) || entry === PRIVATE_FOLDER || isDisposable(checkout.folder, entry)
  const inventory = await takeInventory(checkout, isLeftOut)
  const isCopy = pathMatcher(job.state.worktree.copied.map((entry) => `./${entry}`))
  const files = [...inventory]
    .filter(([, stamp]) => stamp !== FOLDER)
    .map(([file]) => file)
    .filter(
      (file) =>
        !(
          isCopy(file) &&
          isSame(path.join(checkout.folder, file), path.join(repository.folder, file))
        ),
    )
  if (job.isTester)
    files.push(...(await testerFiles(job, checkout)).filter((file) => saved.has(file)))
  const isFromSetup = madeBySetup(checkout.folder)
  return { files, hasWork: files.some((file) => !isBuildOutput(file) && !isFromSetup(file)) }
}

/**
 * Runs a reset that may change the rules on what is ignored. What they no longer cover would become work, so
 * it stays in `kept`, as does a file whose place the reset has taken.
 */
export async function keepingIgnored(
  checkout: Checkout,
  kept: KeptFiles,
  staying: string[],
  reset: () => Promise<void>,
): Promise<void> {
  const listed = await gitFields(checkout, [
    'ls-files',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
    '-z',
  ])
  const ignored = listed.filter(
    (entry) => ![PRIVATE_FOLDER, ...staying].some((each) => `${entry}/`.startsWith(`${each}/`)),
  )
  kept.takeOut(ignored)
  try {
    await reset()
  } finally {
    const { stdout } = await git(checkout, ['check-ignore', '--stdin', '-z'], {
      input: ignored.join('\0'),
      accept: [1],
    })
    kept.putBack(nulSeparated(stdout))
  }
}

function isSame(copy: string, original: string): boolean {
  const [a, b] = [copy, original].map((file) => fs.statSync(file, { throwIfNoEntry: false }))
  return (
    !!a?.isFile() && a.size === b?.size && fs.readFileSync(copy).equals(fs.readFileSync(original))
  )
}

/** Both lie in the project's store, except for a worktree of the user's, which may be on another disk. */
function move(from: string, to: string, { replaces }: { replaces: boolean }): void {
  const [source, target] = [from, to].map((file) =>
    unlessMissing(() => fs.lstatSync(file.replace(/[\\/]$/, ''))),
  )
  if (!source) return
  if (source.isDirectory() && target?.isDirectory()) {
    for (const name of fs.readdirSync(from))
      move(path.join(from, name), path.join(to, name), { replaces })
    return
  }
  if (target && !replaces) return
  fs.rmSync(to, { recursive: true, force: true })
  fs.mkdirSync(path.dirname(to), { recursive: true })
  if (fs.statSync(path.dirname(to)).dev === source.dev) return fs.renameSync(from, to)
  fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true })
  fs.rmSync(from, { recursive: true })
}
