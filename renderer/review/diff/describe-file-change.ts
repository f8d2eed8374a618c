import { t } from 'i18next'
import type { DiffFile } from '#contract/delivery'
import { formatBytes, formatCommit } from '../../locales/format'

function formatSize(bytes: number): string {
  return bytes < 1e3 ? t('review.file.bytes', { count: bytes }) : formatBytes(bytes)
}

/** A short description of a file's change, shown beside its diff or in place of it. */
export function describeFileChange({
  kind,
  old,
  new: now,
  added,
  removed,
}: DiffFile): string | undefined {
  const size = formatSize((now ?? old)?.bytes ?? 0)
  if (kind === 'submodule') {
    const commitOf = (side: DiffFile['old']) =>
      side ? formatCommit(side.id) : t('review.file.noCommit')
    return t('review.file.submodule', { before: commitOf(old), after: commitOf(now) })
  }
  if (kind === 'binary') {
    return old && now && old.bytes !== now.bytes
      ? t('review.file.binaryResized', { size, before: formatSize(old.bytes) })
      : t('review.file.binary', { size })
  }
  if (kind === 'huge') return t('review.file.huge', { size, count: added + removed })
  if (old && now && old.mode !== now.mode)
    return t('review.file.mode', { before: old.mode, after: now.mode })
  return added + removed === 0 ? t('review.file.sameLines') : undefined
}
