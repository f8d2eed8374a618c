import { useEffect, useEffectEvent, useState, type KeyboardEvent } from 'react'
import { hasSystemModifier, isEnter, isEscape } from '../ui/keyboard'

interface Props {
  label: string
  text: string
  placeholder: string
  isMultiline: boolean
  isInvalid: boolean
  autoFocus: boolean | undefined
  /** Resolves to whether it was accepted. What was refused stays in the field. */
  onSave: (text: string) => Promise<boolean>
  onRevert: () => void
}

/** Saves on Enter and when it is left. Esc takes back what was typed. */
export function TextControl({ label, text, isMultiline, isInvalid, onSave, ...props }: Props) {
  const [typed, setTyped] = useState<string | null>(null)

  function revert() {
    setTyped(null)
    props.onRevert()
  }

  function save() {
    if (typed === null) return
    if (typed === text) return revert()
    void onSave(typed).then((isSaved) => {
      if (isSaved) setTyped((latest) => (latest === typed ? null : latest))
    })
  }

  // A shortcut can take the page away without the field ever losing the focus.
  const saveOnLeaving = useEffectEvent(save)
  useEffect(() => () => saveOnLeaving(), [])

  function onKeyDown({ nativeEvent }: KeyboardEvent) {
    if (isEscape(nativeEvent)) revert()
    else if (isEnter(nativeEvent) && (!isMultiline || hasSystemModifier(nativeEvent))) save()
  }

  const Control = isMultiline ? 'textarea' : 'input'
  return (
    <Control
      className="field code-field"
      aria-label={label}
      aria-invalid={isInvalid}
      placeholder={props.placeholder}
      autoFocus={props.autoFocus}
      spellCheck={false}
      value={typed ?? text}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={save}
      onKeyDown={onKeyDown}
    />
  )
}
