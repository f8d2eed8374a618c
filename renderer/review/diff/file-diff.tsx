import { ChevronDown, ChevronRight, Square, SquareCheck, SquarePen } from 'lucide-react'
import { Checkbox } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { DiffFile, PlacedComment } from '#contract/delivery'
import { request } from '../../bridge/client'
import { showView } from '../../projects/navigation'
import { isSpawned } from '../../projects/project'
import { select } from '../../projects/selection-store'
import { focusTerminal } from '../../terminals/terminal-store'
import { Button, IconButton } from '../../ui/button'
import { attempt } from '../../ui/notice-store'
import { ProblemList } from '../../ui/problem-list'
import { FileName, LineCounts, OperationIcon } from '../file-name'
import { setDiffMaximized, type WorkRef } from '../review-store'
import { CommentCard } from './comment-card'
import { FileLines } from './file-lines'
import { describeFileChange } from './describe-file-change'
import { useFileText } from './use-file-text'

const LINE_HEIGHT = 19
const NOTE_HEIGHT = 52
const CONTEXT_LINES = 8

/** `whole` also shows a large diff. */
export type Disclosure = 'folded' | 'open' | 'whole'

export function estimatedHeight({ kind, added, removed, operation }: DiffFile): number {
  if (kind !== 'text' || added + removed === 0) return NOTE_HEIGHT
  return (added + removed + (operation === 'modified' ? CONTEXT_LINES : 0)) * LINE_HEIGHT
}

interface Props {
  work: WorkRef
  file: DiffFile
  comments: PlacedComment[]
  disclosure: Disclosure
  onDisclose: (disclosure: Disclosure) => void
  onFolding: () => void
}

export function FileDiff(props: Props) {
  const { t } = useTranslation()
  const { work, file, comments, disclosure, onDisclose } = props
  const note = describeFileChange(file)
  const isHeldBack = file.kind === 'large' && disclosure !== 'whole'
  const hasLines = ['text', 'large'].includes(file.kind) && file.added + file.removed > 0

  return (
    <article className="file-diff" aria-label={file.path}>
      <FileHeader {...props} />
      {disclosure !== 'folded' && (
        <>
          {note && <p className="file-note">{note}</p>}
          {hasLines && isHeldBack && (
            <p className="file-note">
              {t('review.file.large')}
              <Button label={t('review.file.show')} onPress={() => onDisclose('whole')} />
            </p>
          )}
          {hasLines && !isHeldBack ? (
            <LoadedLines work={work} file={file} comments={comments} />
          ) : (
            <div className="comment-stack">
              {comments.map((comment) => (
                <CommentCard key={comment.id} work={work} comment={comment} isDetached />
              ))}
            </div>
          )}
        </>
      )}
    </article>
  )
}

function FileHeader({ work, file, comments, disclosure, onDisclose, onFolding }: Props) {
  const { t } = useTranslation()
  const { path, oldPath, isViewed } = file
  const isFolded = disclosure === 'folded'

  function toggle() {
    if (!isFolded) onFolding()
    onDisclose(isFolded ? 'open' : 'folded')
  }

  function mark(isViewed: boolean) {
    if (isViewed) onFolding()
    const files = [{ path, blob: file.new?.id ?? null }]
    attempt(() => request('review.viewed', { ...work, files, isViewed }))
  }

  async function edit() {
    const { terminal } = await request('editor.open', { ...work, path, line: comments[0]?.first })
    if (!terminal) return
    setDiffMaximized(false)
    // A spawned agent's terminals take the place of its diff.
    if (isSpawned(work)) showView(work, 'board')
    select(work.project, { terminal })
    focusTerminal(terminal)
  }

  return (
    <header className="file-header">
      <IconButton
        icon={isFolded ? ChevronRight : ChevronDown}
        label={t(isFolded ? 'review.file.unfold' : 'review.file.fold')}
        onPress={toggle}
      />
      <OperationIcon operation={file.operation} />
      {oldPath && <span className="truncate old-path">{oldPath} →</span>}
      <FileName path={path} />
      <LineCounts added={file.added} removed={file.removed} />
      {isFolded && comments.length > 0 && (
        <span className="tag">{t('review.comment.count', { count: comments.length })}</span>
      )}
      <div className="toolbar">
        {file.kind !== 'submodule' && (
          <IconButton
            icon={SquarePen}
            label={t('review.file.edit')}
            onPress={() => attempt(edit)}
          />
        )}
        <Checkbox className="viewed-mark" isSelected={isViewed} onChange={mark}>
          {isViewed ? <SquareCheck /> : <Square />}
          {t('review.file.viewed')}
        </Checkbox>
      </div>
    </header>
  )
}

function LoadedLines({ work, file, comments }: Pick<Props, 'work' | 'file' | 'comments'>) {
  const { text, problems } = useFileText(work.project, file)
  if (problems.length > 0) return <ProblemList problems={problems} />
  if (!text) return <div style={{ height: estimatedHeight(file) }} />
  return (
    <FileLines
      key={`${text.old} ${text.new}`}
      work={work}
      path={file.path}
      text={text}
      comments={comments}
    />
  )
}
