import { t as translate } from 'i18next'
import type { KeyboardEvent } from 'react'
import { useTranslation } from 'react-i18next'
import type { Lines } from '#contract/delivery'
import { Button } from '../../ui/button'
import { Field } from '../../ui/forms/field'
import { hasSystemModifier, isEnter, isEscape } from '../../ui/keyboard'
import { ProblemAlert } from '../../ui/problem-list'
import { useSubmission } from '../../ui/forms/use-submission'

export function nameLines({ first, last }: Lines): string {
  return translate(first === last ? 'review.comment.line' : 'review.comment.lines', { first, last })
}

interface Props {
  lines: Lines
  text: string
  saveLabel: string
  autoFocus: boolean
  onFocus?: () => void
  onChange: (text: string) => void
  onSave: () => Promise<unknown>
  onClose: () => void
}

/** Ctrl+Enter saves. Escape closes it only while it is empty, so no words are lost. */
export function CommentForm(props: Props) {
  const { t } = useTranslation()
  const { lines, text, saveLabel, autoFocus, onFocus, onChange, onSave, onClose } = props
  const { isPending, problems, submit } = useSubmission()
  const isBlank = text.trim() === ''
  const save = () => submit(() => onSave().then(onClose))

  function onKeyDown(event: KeyboardEvent) {
    const { nativeEvent } = event
    if (isEscape(nativeEvent)) {
      event.preventDefault()
      if (isBlank) onClose()
    } else if (isEnter(nativeEvent) && hasSystemModifier(nativeEvent)) {
      event.preventDefault()
      if (!isBlank) save()
    }
  }

  const whyNot = isBlank ? t('review.comment.blank') : undefined
  return (
    <div className="review-comment comment-form" onKeyDownCapture={onKeyDown} onFocus={onFocus}>
      <Field
        label={t('review.comment.label')}
        isLabelHidden
        placeholder={t('review.comment.placeholder')}
        rows={2}
        value={text}
        onChange={onChange}
        autoFocus={autoFocus}
      />
      <ProblemAlert problems={problems} />
      <footer>
        <small>{nameLines(lines)}</small>
        <Button label={t('common.cancel')} onPress={onClose} />
        <Button
          variant="primary"
          label={saveLabel}
          blocked={isPending ? t('blocked.inProgress') : whyNot}
          onPress={save}
        />
      </footer>
    </div>
  )
}
