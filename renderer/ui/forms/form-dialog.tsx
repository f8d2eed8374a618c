import type { KeyboardEvent, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import { Button } from '../button'
import { Dialog, type DialogSize } from '../dialog'
import { hasSystemModifier, isEnter } from '../keyboard'
import { FormProblems } from '../problem-list'
import { useSubmission } from './use-submission'

interface Props {
  title: string
  size?: DialogSize
  submitLabel: string
  /** Why it cannot be sent yet. */
  blocked?: string | undefined
  /** What it waits for once it is sent, if that can take long. */
  pendingText?: string
  /** What to show until it is first sent. */
  problems?: Problem[]
  /** Closes the dialog itself once the engine has agreed, so that a refusal loses nothing. */
  onSubmit: () => Promise<unknown>
  onClose: () => void
  children: ReactNode
}

/** Enter sends it from a one-line field, and Ctrl+Enter from anywhere. */
export function FormDialog({
  title,
  size,
  submitLabel,
  blocked,
  onSubmit,
  onClose,
  ...props
}: Props) {
  const { t } = useTranslation()
  const { isPending, problems, submit } = useSubmission(props.problems)

  function onKeyDown(event: KeyboardEvent) {
    const { target, nativeEvent } = event
    const isInLine = target instanceof HTMLInputElement && target.type === 'text'
    if (!isEnter(nativeEvent) || !(isInLine || hasSystemModifier(nativeEvent))) return
    event.preventDefault()
    if (blocked === undefined) submit(onSubmit)
  }

  const actions = (
    <>
      {isPending && props.pendingText && (
        <p className="footer-start secondary" role="status">
          {props.pendingText}
        </p>
      )}
      <Button label={t('common.cancel')} onPress={onClose} />
      <Button
        label={submitLabel}
        variant="primary"
        blocked={isPending ? t('blocked.inProgress') : blocked}
        onPress={() => submit(onSubmit)}
      />
    </>
  )

  return (
    <Dialog title={title} size={size} actions={actions} onClose={onClose}>
      <div className="form" onKeyDownCapture={onKeyDown}>
        {props.children}
      </div>
      <FormProblems problems={problems} />
    </Dialog>
  )
}
