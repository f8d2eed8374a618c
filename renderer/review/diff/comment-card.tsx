import { Pencil, Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { PlacedComment } from '#contract/delivery'
import { request } from '../../bridge/client'
import { IconButton } from '../../ui/button'
import { attempt } from '../../ui/notice-store'
import { keyOf } from '../../ui/forms/unsaved-input-store'
import type { WorkRef } from '../review-store'
import { CommentForm, nameLines } from './comment-form'
import { rewordings } from './unsaved-comments'

interface Props {
  work: WorkRef
  comment: PlacedComment
  /** Its lines are not shown, so the comment quotes them. */
  isDetached: boolean
}

export function CommentCard({ work: { project, change }, comment, isDetached }: Props) {
  const { t } = useTranslation()
  const key = keyOf(project, change, comment.id, comment.blob)
  const edited = rewordings.useEntry(key)
  const setEdited = (words: string | undefined) => rewordings.set(key, words)
  const { id, task, path, text, excerpt, sentAt, isOutdated } = comment

  if (edited !== undefined && !sentAt) {
    return (
      <CommentForm
        lines={comment}
        text={edited}
        saveLabel={t('review.comment.update')}
        autoFocus
        onChange={setEdited}
        onSave={() => request('review.edit', { project, change, id, text: edited })}
        onClose={() => setEdited(undefined)}
      />
    )
  }
  return (
    <div className="review-comment" role="note" data-sent={sentAt !== null}>
      <header>
        <span className="truncate">
          {isDetached && `${path} · `}
          {nameLines(comment)} ·{' '}
          {t(sentAt ? 'review.comment.sent' : 'review.comment.pending', { task })}
        </span>
        {isOutdated && <span className="tag">{t('review.comment.outdated')}</span>}
        <div className="toolbar">
          {!sentAt && (
            <IconButton
              icon={Pencil}
              label={t('review.comment.edit')}
              onPress={() => setEdited(text)}
            />
          )}
          <IconButton
            icon={Trash2}
            label={t('review.comment.delete')}
            onPress={() => attempt(() => request('review.delete', { project, change, id }))}
          />
        </div>
      </header>
      {isDetached && <pre>{excerpt}</pre>}
      <p>{text}</p>
    </div>
  )
}
