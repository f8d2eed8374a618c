import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useEffectEvent, useImperativeHandle, useRef, useState, type Ref } from 'react'
import { useTranslation } from 'react-i18next'
import type { DiffFile, PlacedComment } from '#contract/delivery'
import type { WorkRef } from '../review-store'
import { CommentCard } from './comment-card'
import { estimatedHeight, FileDiff, type Disclosure } from './file-diff'

const HEADER_HEIGHT = 34

export interface FileListHandle {
  show(path: string): void
}

interface Props {
  ref: Ref<FileListHandle>
  work: WorkRef
  files: DiffFile[]
  comments: PlacedComment[]
  startAt: { path?: string }
  /** Another file has come to the top. */
  onReach: (path: string | undefined) => void
}

/** Only the files near the screen are read and drawn. */
export function FileList({ ref, work, files, comments, startAt, onReach }: Props) {
  const { t } = useTranslation()
  const scroller = useRef<HTMLDivElement>(null)
  // A manual fold or unfold lasts until the file's viewed mark changes, so marking a file always
  // folds it.
  const [choices, setChoices] = useState<ReadonlyMap<string, Disclosure>>(new Map())
  const keyOf = ({ path, isViewed }: DiffFile) => `${isViewed} ${path}`
  const disclosureOf = (file: DiffFile) =>
    choices.get(keyOf(file)) ?? (file.isViewed ? 'folded' : 'open')

  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: files.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => files[index]?.path ?? index,
    estimateSize: (index) => {
      const file = files[index]
      return HEADER_HEIGHT + (file && disclosureOf(file) !== 'folded' ? estimatedHeight(file) : 0)
    },
    overscan: 2,
  })

  function show(path: string | undefined) {
    const index = files.findIndex((file) => file.path === path)
    if (index < 0) return
    list.scrollToIndex(index, { align: 'start' })
    onReach(path)
  }
  useImperativeHandle(ref, () => ({ show }))
  const showNow = useEffectEvent(show)

  const topPath = files[list.range?.startIndex ?? 0]?.path
  useEffect(() => onReach(topPath), [onReach, topPath])
  useEffect(() => showNow(startAt.path), [startAt])

  const paths = new Set(files.map(({ path }) => path))
  const elsewhere = comments.filter(({ path, sentAt }) => sentAt === null && !paths.has(path))

  return (
    <div ref={scroller} className="file-list">
      <div className="file-stack" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, key, start }) => {
          const file = files[index]
          if (!file) return null
          return (
            <div key={key} ref={list.measureElement} data-index={index} style={{ top: start }}>
              <FileDiff
                work={work}
                file={file}
                comments={comments.filter(({ path }) => path === file.path)}
                disclosure={disclosureOf(file)}
                onDisclose={(choice) => setChoices(new Map(choices).set(keyOf(file), choice))}
                // Folding a file from its stuck header would otherwise leave the view far past it.
                onFolding={() => start < (list.scrollOffset ?? 0) && list.scrollToOffset(start)}
              />
            </div>
          )
        })}
      </div>
      {elsewhere.length > 0 && (
        <section className="comment-stack" aria-label={t('review.elsewhere')}>
          <h3 className="section-title">{t('review.elsewhere')}</h3>
          {elsewhere.map((comment) => (
            <CommentCard key={comment.id} work={work} comment={comment} isDetached />
          ))}
        </section>
      )}
    </div>
  )
}
