import type { Diff, DiffFile } from '#contract/delivery'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { diffBlobs, objectSizes, readBlob } from '../../git/blobs'
import { changedFiles, SUBMODULE_MODE, type ChangedFile } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import { refusal } from '../../system/problem'
import type { DeliveryContext } from '../context'
import type { Reading } from '../delivery-record'
import { placeComments } from './place-comments'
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

/** Files that only came in with an update from the base are left out. */
async function since(repository: Checkout, reviewed: Reviewed, work: Work): Promise<Work> {
  const range = { base: reviewed.head, head: work.range.head }
  const own = new Set([...reviewed.paths, ...work.entries.map(({ path }) => path)])
  const entries = (await changedFiles(repository, range)).filter(({ path }) => own.has(path))
  return { ...work, range, entries }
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
