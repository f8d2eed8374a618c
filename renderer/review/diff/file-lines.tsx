import { UnfoldVertical } from 'lucide-react'
import { Fragment, useEffect, useMemo, useRef, type ReactNode } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import {
  Decoration,
  Diff,
  getChangeKey,
  Hunk,
  parseDiff,
  useSourceExpansion,
  type HunkData,
} from 'react-diff-view'
import { useTranslation } from 'react-i18next'
import type { PlacedComment } from '#contract/delivery'
import { request } from '../../bridge/client'
import { useLayout, type Layout, type WorkRef } from '../review-store'
import { CommentCard } from './comment-card'
import { setUnsavedComment, useUnsavedComment, type UnsavedComment } from './unsaved-comments'
import { CommentForm } from './comment-form'
import { highlight } from './highlight'
import { lastRowOf, rowsIn } from './line-ranges'
import type { FileText } from './use-file-text'
import { useLineChoice } from './use-line-choice'
import 'react-diff-view/style/index.css'
import './lines.css'

/** The diff parser needs a header. Placeholder names are used, since it could misread real ones. */
const HEADER = 'diff --git a/f b/f\nindex 0..1 100644\n--- a/f\n+++ b/f\n'
const MAX_UNFOLDED = 100

function parseHunks(hunks: string, layout: Layout): HunkData[] {
  const options = layout === 'split' ? ({ nearbySequences: 'zip' } as const) : {}
  return parseDiff(HEADER + hunks, options)[0]?.hunks ?? []
}

interface Props {
  work: WorkRef
  path: string
  text: FileText
  comments: PlacedComment[]
}

export function FileLines({ work, path, text, comments }: Props) {
  const { t } = useTranslation()
  const element = useRef<HTMLDivElement>(null)
  const layout = useLayout((state) => state.layout)
  const unsaved = useUnsavedComment(work, path)
  const parsed = useMemo(() => parseHunks(text.hunks, layout), [text, layout])
  // In either layout, a line's words are compared with those of the line that would be beside it.
  const tokens = useMemo(() => highlight(path, parseHunks(text.hunks, 'split'), text), [path, text])
  const oldLines = useMemo(
    () => (text.oldText ? text.oldText.replace(/\n$/, '').split('\n') : []),
    [text],
  )
  const [hunks, unfold] = useSourceExpansion(parsed, oldLines)
  const rows = useMemo(() => hunks.flatMap(({ changes }) => changes), [hunks])

  const { range, cursor, gutterEvents, onKeyDown, clear } = useLineChoice(rows, (lines) => {
    const blob = text[lines.side]
    if (blob) setUnsavedComment(work, path, { ...lines, path, blob, text: unsaved?.text ?? '' })
  })
  useEffect(() => {
    if (!cursor || document.activeElement !== element.current) return
    const cell = element.current?.querySelector(`[data-change-key="${getChangeKey(cursor)}"]`)
    cell?.scrollIntoView({ block: 'nearest' })
  }, [cursor])

  function closeUnsaved() {
    setUnsavedComment(work, path, undefined)
    clear()
    element.current?.focus({ preventScroll: true })
  }

  // Comments whose lines are not shown are placed above the diff.
  const detached: ReactNode[] = []
  const hanging = new Map<string, ReactNode[]>()
  function place(row: (typeof rows)[number] | undefined, node: ReactNode) {
    if (!row) return detached.push(node)
    hanging.set(getChangeKey(row), [...(hanging.get(getChangeKey(row)) ?? []), node])
  }
  for (const comment of comments) {
    const row = comment.isOutdated ? undefined : lastRowOf(rows, comment)
    place(row, <CommentCard key={comment.id} work={work} comment={comment} isDetached={!row} />)
  }
  if (unsaved)
    place(
      // Its line numbers count in the version of the file that it was begun on.
      unsaved.blob === text[unsaved.side] ? lastRowOf(rows, unsaved) : undefined,
      <UnsavedCommentForm key="unsaved" work={work} unsaved={unsaved} onClose={closeUnsaved} />,
    )
  const widgets = [...hanging].map(
    ([key, nodes]) => [key, <div className="comment-stack">{nodes}</div>] as const,
  )
  const selected = range ?? unsaved

  return (
    <div
      ref={element}
      className="file-lines"
      role="group"
      aria-label={t('review.file.lines', { path })}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div className="comment-stack">{detached}</div>
      <Diff
        viewType={layout}
        diffType={text.old === null ? 'add' : text.new === null ? 'delete' : 'modify'}
        hunks={hunks}
        tokens={tokens}
        widgets={Object.fromEntries(widgets)}
        selectedChanges={selected ? rowsIn(rows, selected).map(getChangeKey) : []}
        gutterEvents={gutterEvents}
        optimizeSelection
      >
        {() =>
          hunks.map((hunk, index) => (
            <Fragment key={hunk.oldStart}>
              <Gap from={endOf(hunks[index - 1])} to={hunk.oldStart} onUnfold={unfold} />
              <Hunk hunk={hunk} />
              {index === hunks.length - 1 && (
                <Gap from={endOf(hunk)} to={oldLines.length + 1} isLast onUnfold={unfold} />
              )}
            </Fragment>
          ))
        }
      </Diff>
    </div>
  )
}

/** The first old line after a hunk. */
function endOf(hunk: HunkData | undefined): number {
  return hunk ? Math.max(hunk.oldStart + hunk.oldLines, 1) : 1
}

interface GapProps {
  from: number
  to: number
  isLast?: boolean
  onUnfold: (from: number, to: number) => void
}

/** Lines that are the same on both sides, and not shown. They unfold from the nearest hunk outwards. */
function Gap({ from, to, isLast, onUnfold }: GapProps) {
  const { t } = useTranslation()
  const count = Math.min(to - from, MAX_UNFOLDED)
  if (count <= 0) return null
  return (
    <Decoration>
      <AriaButton
        className="unfold"
        onPress={() => (isLast ? onUnfold(from, from + count) : onUnfold(to - count, to))}
      >
        <UnfoldVertical />
        {t('review.file.hidden', { count })}
      </AriaButton>
    </Decoration>
  )
}

function UnsavedCommentForm({
  work,
  unsaved,
  onClose,
}: {
  work: WorkRef
  unsaved: UnsavedComment
  onClose: () => void
}) {
  const { t } = useTranslation()
  return (
    <CommentForm
      lines={unsaved}
      text={unsaved.text}
      saveLabel={t('review.comment.save')}
      // A form that has only scrolled back into view must not take the focus.
      autoFocus={!unsaved.wasShown}
      onFocus={() => setUnsavedComment(work, unsaved.path, { ...unsaved, wasShown: true })}
      onChange={(text) => setUnsavedComment(work, unsaved.path, { ...unsaved, text })}
      onSave={() => request('review.comment', { ...work, ...unsaved })}
      onClose={onClose}
    />
  )
}
