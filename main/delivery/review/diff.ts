import type { Comment, Diff, DiffFile, PlacedComment } from '#contract/delivery'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { diffBlobs, objectSizes, readBlob } from '../../git/blobs'
import { changedFiles, SUBMODULE_MODE, type ChangedFile } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import { resolvedAs } from '../../git/graft'
import { applyChange } from '../../git/merge'
import { refusal } from '../../system/problem'
import type { DeliveryContext } from '../context'
import type { Reading } from '../delivery-record'
import { readWork, type Work } from './work-range'

const LARGE = { bytes: 300_000, lines: 1000 }
const HUGE = { bytes: 3_000_000, lines: 10_000 }

export async function readDiff(
  context: DeliveryContext,
  scope: string | null,
  { sinceReview = false } = {},
): Promise<Diff> {
  const { repository, record } = context
  const whole = await readWork(context, scope)
  if (!whole)
    return { range: null, hasUncommitted: false, reviewedAt: null, files: [], comments: [] }

  const reading = record.reading(scope)
  const reviewed = await stillKnown(repository, reading.reviewed)
  const work = sinceReview && reviewed ? await since(repository, reviewed, whole) : whole
  const files = await describeFiles(repository, work.entries, reading)
  const comments = record.read().comments.filter(({ task }) => scope === null || task === scope)
  return {
    range: work.range,
    hasUncommitted: work.hasUncommitted,
    reviewedAt: reviewed?.at ?? null,
    files,
    comments: await placeComments(repository, comments, files),
  }
}

type Reviewed = NonNullable<Reading['reviewed']>

/** Git prunes a tree that was never committed, after some weeks. */
async function stillKnown(repository: Checkout, reviewed: Reviewed | null) {
  const exists = reviewed && (await objectSizes(repository, [reviewed.head])).size > 0
  return exists ? reviewed : null
}

/** What came in with an update from the base, or from other tasks, is left out. */
async function since(repository: Checkout, reviewed: Reviewed, work: Work): Promise<Work> {
  const range = { base: await onBase(repository, reviewed, work.range.base), head: work.range.head }
  const own = new Set([...reviewed.paths, ...work.entries.map(({ path }) => path)])
  const entries = (await changedFiles(repository, range)).filter(({ path }) => own.has(path))
  return { ...work, range, entries }
}

/** What was reviewed, as it would read on the base of today. A file in conflict has been redone, so all its work is new. */
async function onBase(
  repository: Checkout,
  { base: from, head }: Reviewed,
  base: string,
): Promise<string> {
  if (!from || from === base || (await objectSizes(repository, [from])).size === 0) return head
  return resolvedAs(repository, await applyChange(repository, { from, to: base, onto: head }), base)
}

async function describeFiles(
  repository: Checkout,
  entries: ChangedFile[],
  { viewed }: Reading,
): Promise<DiffFile[]> {
  const ids = entries.flatMap((entry) => [entry.old?.id ?? [], entry.new?.id ?? []].flat())
  const sizes = await objectSizes(repository, ids)
  const sized = (side: ChangedFile['old']) => side && { ...side, bytes: sizes.get(side.id) ?? 0 }
  const viewedAt = new Map(viewed.map(({ path, blob }) => [path, blob]))

  return entries.map(({ isBinary, ...entry }) => {
    const file = { ...entry, old: sized(entry.old), new: sized(entry.new) }
    const isViewed = viewedAt.get(file.path) === (file.new?.id ?? null)
    return { ...file, isViewed, kind: kindOf(file, isBinary) }
  })
}

function kindOf(file: Omit<DiffFile, 'kind' | 'isViewed'>, isBinary: boolean): DiffFile['kind'] {
  if (file.old?.mode === SUBMODULE_MODE || file.new?.mode === SUBMODULE_MODE) return 'submodule'
  if (isBinary) return 'binary'
  const bytes = Math.max(file.old?.bytes ?? 0, file.new?.bytes ?? 0)
  const exceeds = (limit: typeof HUGE) =>
    bytes > limit.bytes || file.added + file.removed > limit.lines
  if (exceeds(HUGE)) return 'huge'
  return exceeds(LARGE) ? 'large' : 'text'
}

export async function readFileDiff(
  repository: Checkout,
  versions: Omit<Params<'diff.file'>, 'project'>,
): Promise<Result<'diff.file'>> {
  await assertReadable(repository, [versions.old ?? [], versions.new ?? []].flat())
  const [hunks, oldText] = await Promise.all([
    diffBlobs(repository, versions.old, versions.new),
    versions.old ? readBlob(repository, versions.old) : '',
  ])
  return { hunks, oldText }
}

export async function assertReadable(repository: Checkout, blobs: string[]): Promise<void> {
  const sizes = await objectSizes(repository, blobs)
  if (blobs.some((id) => !sizes.has(id)))
    throw refusal(msg('review.versionGone'), msg('review.versionGone.remedy'))
  if ([...sizes.values()].some((bytes) => bytes > HUGE.bytes))
    throw refusal(
      msg('review.fileTooLarge', { megabytes: HUGE.bytes / 1e6 }),
      msg('file.openInEditor'),
    )
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
}

/** The line at which `excerpt` now begins: of several, the nearest to where it was. */
export function findExcerpt(lines: string[], excerpt: string, was: number): number | undefined {
  const wanted = excerpt.split('\n')
  const starts = lines.flatMap((_, start) =>
    wanted.every((line, offset) => lines[start + offset] === line) ? start + 1 : [],
  )
  return starts.sort((a, b) => Math.abs(a - was) - Math.abs(b - was))[0]
}

/** Gives each comment the path and the line numbers that it has in this diff. */
async function placeComments(
  repository: Checkout,
  comments: Comment[],
  files: DiffFile[],
): Promise<PlacedComment[]> {
  const texts = new Map<string, string[]>()
  const placed: PlacedComment[] = []
  for (const comment of comments) {
    const file =
      files.find(({ path }) => path === comment.path) ??
      files.find(({ oldPath }) => oldPath === comment.path)
    const blob = file?.kind === 'text' || file?.kind === 'large' ? file[comment.side]?.id : null

    let first = blob === comment.blob ? comment.first : undefined
    if (blob && first === undefined) {
      const lines = texts.get(blob) ?? linesOf(await readBlob(repository, blob))
      texts.set(blob, lines)
      first = findExcerpt(lines, comment.excerpt, comment.first)
    }
    const shift = (first ?? comment.first) - comment.first
    placed.push({
      ...comment,
      path: file?.path ?? comment.path,
      first: comment.first + shift,
      last: comment.last + shift,
      isOutdated: first === undefined,
    })
  }
  return placed
}
