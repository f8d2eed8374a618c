import { useEffect, useEffectEvent, useRef, type KeyboardEvent } from 'react'
import type { SettingKey, SettingValue } from '#contract/requests/settings'
import { hasSystemModifier, isEnter, isEscape } from '../ui/keyboard'
import { typedValues } from './typed-values'

interface Props {
  /** Where what is typed is kept. */
  typedKey: string
  label: string
  value: SettingValue | null
  placeholder: string
  kind: SettingKey['kind']
  isInvalid: boolean
  autoFocus: boolean | undefined
  /** Resolves to whether it was accepted. What was refused stays in the field. */
  onSave: (value: SettingValue | null, was: SettingValue | null) => Promise<boolean>
  onRevert: () => void
}

/** Text that is not a number is sent as it is, so that the engine's error explains what is expected. */
function valueOf(text: string, kind: SettingKey['kind']): SettingValue | null {
  const trimmed = text.trim()
  if (kind === 'list') return trimmed.split('\n').flatMap((line) => line.trim() || [])
  if (trimmed === '') return null
  return kind === 'number' && Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed
}

/** Saves on Enter and when it is left. Esc takes back what was typed. */
export function TextControl({ typedKey, label, value, kind, isInvalid, onSave, ...props }: Props) {
  const text = Array.isArray(value) ? value.join('\n') : String(value ?? '')
  const isMultiline = kind === 'list'
  const typed = typedValues.useEntry(typedKey)
  /** Leaving sends a text once. After a refusal, it takes Enter or more typing to send it again. */
  const isDue = useRef(false)

  function revert() {
    typedValues.set(typedKey, undefined)
    props.onRevert()
  }

  function save() {
    isDue.current = false
    // Read from the store, where removing the entry has already dropped it.
    const sent = typedValues.get(typedKey)
    if (!sent) return
    if (sent.text === text) return revert()
    // A refusal has shown what the file says now, so the user replaces that on purpose.
    const was = isInvalid && !isMultiline ? value : sent.was
    void onSave(valueOf(sent.text, kind), was).then((isSaved) => {
      const latest = typedValues.get(typedKey)
      if (!isSaved || !latest) return
      const next = { text: latest.text, was: valueOf(sent.text, kind) }
      typedValues.set(typedKey, latest === sent ? undefined : next)
    })
  }

  function leave() {
    if (isDue.current) save()
  }

  // A shortcut can take the page away without the field ever losing the focus.
  const onUnmount = useEffectEvent(leave)
  useEffect(() => () => onUnmount(), [])

  function type(typing: string) {
    isDue.current = true
    typedValues.set(typedKey, { text: typing, was: typed ? typed.was : value })
  }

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
      value={typed?.text ?? text}
      onChange={(event) => type(event.target.value)}
      onFocus={() => (isDue.current ||= !isInvalid)}
      onBlur={leave}
      onKeyDown={onKeyDown}
    />
  )
}
