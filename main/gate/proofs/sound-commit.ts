import fs from 'node:fs'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import { objectSizes, readBlob } from '../../git/blobs'
import { readFileAt, SUBMODULE_MODE, type ChangedFile } from '../../git/changed-files'
import { git, gitLine, nulSeparated, type Checkout } from '../../git/core'
import type { StashedWork } from '../../git/stashed-work'
import { halfDoneCommand, type Unmerged, type WorkingState } from '../../git/status'
import type { Config } from '../../specs/config/model'
import { someOf } from '../../system/text'
import { findByProducts } from '../../worktrees/by-products'
import { bulleted, type Failure } from '../failures'
import { failedFinding, finding, type Finding, type Submission } from './proof'
import { isFixture } from './test-side'

const LINK_MODE = '120000'
/** `=======` is left out: it also underlines headings. */
const MARKER = /^(<{7}|>{7})( |$)/gm

/** What keeps a worktree from being committed as it stands. `handedBack` are the files that were in conflict. */
export async function faultsBeforeCommit(
  checkout: Checkout,
  state: WorkingState,
  handedBack: string[],
): Promise<Failure[]> {
  const command = halfDoneCommand(checkout.folder)
  if (command) {
    const detail = `A \`git ${command}\` is half done in your worktree. Finish it or abort it.`
    return [{ summary: msg('gate.halfDone', { command }), detail }]
  }
  const inConflict = new Set([...handedBack, ...state.unmerged.map(({ path }) => path)])
  const marked = [...inConflict].filter((file) => countMarkers(readIfFile(checkout, file)) > 0)
  const untouched: string[] = []
  for (const entry of state.unmerged)
    if (await isConflictUntouched(checkout, entry)) untouched.push(entry.path)
  const nested = state.untracked
    .filter((entry) => entry.endsWith('/'))
    .map((entry) => entry.slice(0, -1))
  // Installers clone dependencies into their own folders, which are never committed.
  const byProducts = nested.length > 0 ? await findByProducts(checkout) : []
  const isWork = (folder: string) =>
    !byProducts.some((entry) => `${folder}/`.startsWith(`${entry}/`))
  return [
    ...markersLeft(marked),
    ...fault(
      untouched,
      'gate.unresolved',
      'These files are still in conflict. They have no markers, because they are binary or one side deleted them, and the other side is not in them. Decide what each must be, then `git add` or `git rm` it:',
    ),
    ...nestedRepositories(nested.filter(isWork)),
  ]
}

export async function hugeFiles(
  repository: Checkout,
  files: ChangedFile[],
  { gate }: Config,
): Promise<Failure[]> {
  const sizes = await objectSizes(
    repository,
    files.flatMap((file) => file.new?.id ?? []),
  )
  const huge = files.filter((file) => (sizes.get(file.new?.id ?? '') ?? 0) > gate.maxFileBytes)
  return fault(
    huge.map(({ path }) => path),
    'gate.hugeFile',
    `These files are over ${gate.maxFileBytes / 2 ** 20} MB, and would stay in the history for ever. Remove them, or have Git ignore them:`,
  )
}

/** The commit holds no conflict, nested repository or link out of the project. Secrets and huge files never get this far. */
export async function proveSound(submission: Submission): Promise<Finding> {
  const { repository, files, stashed } = submission
  const having = (mode: string) => files.filter((file) => file.new?.mode === mode)
  const plain = files.filter(
    (file) => file.new && ![LINK_MODE, SUBMODULE_MODE].includes(file.new.mode),
  )
  const marked = await withNewMarkers(submission, plain)
  const outward: string[] = []
  for (const link of having(LINK_MODE))
    if (leadsOut(link.path, await readBlob(repository, link.new?.id ?? ''))) outward.push(link.path)

  const links = having(SUBMODULE_MODE).filter(({ old }) => old?.mode !== SUBMODULE_MODE)
  const declared = links.length > 0 ? await submodulePaths(submission) : []
  const failures = [
    ...markersLeft(marked),
    ...nestedRepositories(
      links.map(({ path }) => path).filter((folder) => !declared.includes(folder)),
    ),
    ...fault(
      outward,
      'gate.linkOut',
      'These links lead out of the project, so they would be broken anywhere else. Remove them:',
    ),
  ]
  if (failures.length > 0) return failedFinding('sound', failures)
  // A stash may be a discarded experiment or forgotten work. Only a person can tell, so it stops no merge.
  return stashed.length > 0
    ? finding('sound', 'unproved', describeStash(stashed))
    : finding('sound', 'passed', msg('proof.sound'))
}

function describeStash(entries: StashedWork[]): Message {
  return msg('proof.sound.stashed', {
    files: someOf([...new Set(entries.flatMap(({ files }) => files))]),
    commits: someOf(entries.map(({ commit }) => commit.slice(0, 12))),
  })
}

/** A conflict with no markers looks finished, although one side's work is missing. */
async function isConflictUntouched(
  checkout: Checkout,
  { path: file, ours, theirs }: Unmerged,
): Promise<boolean> {
  const text = readIfFile(checkout, file)
  if (
    text === undefined ||
    (ours && theirs && !text.includes('\0') && !(await isMergedWhole(checkout, file)))
  )
    return false
  return (await gitLine(checkout, ['hash-object', '--', file])) === (ours ?? theirs)
}

/** Attributes can make Git treat a text, such as a lockfile or an LFS file, as binary. */
async function isMergedWhole(checkout: Checkout, file: string): Promise<boolean> {
  const [, , value = ''] = nulSeparated(
    (await git(checkout, ['check-attr', '-z', 'merge', '--', file])).stdout,
  )
  return ['unset', 'binary', 'lfs'].includes(value)
}

async function withNewMarkers(
  { repository, base, head }: Submission,
  files: ChangedFile[],
): Promise<string[]> {
  if (!files.some(({ added }) => added > 1)) return []
  const search = ['diff-tree', '-r', '--name-only', '-z', '-G^>{7}( |$)', base.id, head.id]
  const found = new Set(nulSeparated((await git(repository, search)).stdout))
  const marked: string[] = []
  for (const file of files.filter(({ path }) => found.has(path) && !isFixture(path))) {
    const before = await readFileAt(repository, base.id, file.oldPath ?? file.path)
    const after = await readFileAt(repository, head.id, file.path)
    if (countMarkers(after) - countMarkers(before) >= 2) marked.push(file.path)
  }
  return marked
}

async function submodulePaths({ repository, head }: Submission): Promise<string[]> {
  const args = ['config', '-z', '--blob', `${head.id}:.gitmodules`, '--get-regexp', '\\.path$']
  const { stdout } = await git(repository, args, { accept: 'any' })
  return nulSeparated(stdout).map((entry) => entry.slice(entry.indexOf('\n') + 1))
}

function leadsOut(link: string, target: string): boolean {
  const resolved = path.posix.join(path.posix.dirname(link), target)
  return path.win32.isAbsolute(target) || /^\.\.(\/|$)/.test(resolved)
}

function readIfFile({ folder }: Checkout, file: string): string | undefined {
  const fullPath = path.join(folder, file)
  return fs.lstatSync(fullPath, { throwIfNoEntry: false })?.isFile()
    ? fs.readFileSync(fullPath, 'latin1')
    : undefined
}

function countMarkers(text = ''): number {
  return text.match(MARKER)?.length ?? 0
}

function markersLeft(files: string[]): Failure[] {
  return fault(
    files,
    'gate.markersLeft',
    'These files still hold conflict markers. Resolve them so that both sides keep working:',
  )
}

function nestedRepositories(folders: string[]): Failure[] {
  return fault(
    folders,
    'gate.nestedRepository',
    'These folders are Git repositories of their own, so none of their files would be merged. Delete the `.git` in each, and if you have committed the folder, `git rm --cached` it:',
  )
}

type FaultKey = `gate.${'markersLeft' | 'unresolved' | 'nestedRepository' | 'linkOut' | 'hugeFile'}`

function fault(files: string[], key: FaultKey, advice: string): Failure[] {
  const summary: Message = msg(key, { files: someOf(files) })
  return files.length > 0 ? [{ summary, detail: `${advice}\n${bulleted(files)}` }] : []
}
