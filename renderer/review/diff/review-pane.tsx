import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react'
import { useTranslation } from 'react-i18next'
import type { Diff } from '#contract/delivery'
import { withSides, type ChangeView } from '#contract/project'
import { PreviewPane } from '../../preview/preview-pane'
import { previewedTask, usePreview } from '../../preview/preview-store'
import type { ChangeRef } from '../../projects/project'
import { Empty } from '../../ui/empty'
import { isEscape } from '../../ui/keyboard'
import { ProblemList } from '../../ui/problem-list'
import {
  setDiffMaximized,
  useIsDiffMaximized,
  useFocus,
  workKey,
  type WorkRef,
} from '../review-store'
import { useDiff } from '../use-diff'
import { FileList, type FileListHandle } from './file-list'
import { FileTree } from './file-tree'
import { ReviewBar, type Range } from './review-bar'
import { inTreeOrder } from './tree-rows'
import './review.css'

export function ReviewPane({ at, change }: { at: ChangeRef; change: ChangeView }) {
  const { t } = useTranslation()
  const focus = useFocus(at)
  const isMaximized = useIsDiffMaximized()
  useEffect(() => () => setDiffMaximized(false), [])
  const task = (change.spawned ? change.sideTasks : withSides(change)).find(
    ({ id }) => id === focus.task,
  )
  const work = { project: at.project, change: at.change, task: task?.id ?? null }

  function onKeyDown({ nativeEvent, defaultPrevented }: KeyboardEvent) {
    if (isEscape(nativeEvent) && !defaultPrevented) setDiffMaximized(false)
  }

  return (
    <section
      className="review-pane"
      aria-label={t('review.label')}
      data-filling={isMaximized}
      onKeyDown={onKeyDown}
    >
      <WorkReview key={workKey(work)} work={work} change={change} startAt={focus} />
    </section>
  )
}

interface Props {
  work: WorkRef
  change: ChangeView
  startAt: { path?: string }
}

function WorkReview({ work, change, startAt }: Props) {
  const { t } = useTranslation()
  const [range, setRange] = useState<Range>('all')
  const tasks = withSides(change).filter(({ id }) => work.task === null || id === work.task)
  const { diff, problems } = useDiff(work, tasks, range === 'since')
  const preview = usePreview(previewedTask(work, change))
  const isBlank = diff?.files.length === 0 && diff.comments.every(({ sentAt }) => sentAt !== null)

  return (
    <>
      <ReviewBar {...{ work, change, diff, range }} onRange={setRange} />
      <ProblemList problems={problems} />
      <div className="review-columns">
        <div className="review-diff">
          {isBlank && range === 'since' && (
            <Empty title={t('review.unchangedTitle')} about={t('review.unchanged')} />
          )}
          {isBlank && range === 'all' && (
            <Empty title={t('review.emptyTitle')} about={t('review.empty')} />
          )}
          {diff && !isBlank && <Files work={work} diff={diff} startAt={startAt} />}
        </div>
        {preview && <PreviewPane preview={preview} />}
      </div>
    </>
  )
}

function Files({ work, diff, startAt }: Pick<Props, 'work' | 'startAt'> & { diff: Diff }) {
  const list = useRef<FileListHandle>(null)
  const [current, setCurrent] = useState<string>()
  const files = useMemo(() => inTreeOrder(diff.files), [diff.files])
  const { comments } = diff

  return (
    <div className="review-body">
      <FileTree {...{ files, comments, current }} onChoose={(path) => list.current?.show(path)} />
      <FileList ref={list} {...{ work, files, comments, startAt }} onReach={setCurrent} />
    </div>
  )
}
