import type { SettingKey, SettingValue } from '#contract/settings-requests'
import { agentOption } from '../roles/agent-names'
import { Select } from '../ui/select'
import { Switch } from '../ui/switch'
import { TextControl } from './text-control'

interface Props {
  field: SettingKey
  label: string
  value: SettingValue | null
  placeholder: string
  agents: string[]
  isInvalid: boolean
  autoFocus: boolean | undefined
  onSave: (value: SettingValue | null) => Promise<boolean>
  onRevert: () => void
}

/** Text that is not a number is sent as it is, so that the engine's error explains what is expected. */
function valueOf(text: string, kind: SettingKey['kind']): SettingValue | null {
  const trimmed = text.trim()
  if (kind === 'list') return trimmed.split('\n').flatMap((line) => line.trim() || [])
  if (trimmed === '') return null
  return kind === 'number' && Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed
}

export function SettingControl({ field, value, agents, onSave, ...props }: Props) {
  const { pattern, kind, choices } = field
  const { label, placeholder } = props
  const text = Array.isArray(value) ? value.join('\n') : String(value ?? '')

  if (kind === 'flag')
    return (
      <Switch
        label={label}
        isLabelHidden
        isOn={value === true}
        onChange={(on) => void onSave(on)}
      />
    )

  const isAgent = pattern === 'agents.default'
  if (kind === 'choice' || isAgent)
    return (
      <Select
        label={label}
        isLabelHidden
        options={isAgent ? agents.map(agentOption) : choices.map((id) => ({ id, label: id }))}
        chosen={text || undefined}
        placeholder={text || placeholder}
        onChange={(chosen) => void onSave(chosen)}
      />
    )

  return (
    <TextControl
      {...props}
      text={text}
      isMultiline={kind === 'list'}
      onSave={(typed) => onSave(valueOf(typed, kind))}
    />
  )
}
