import type { SettingKey, SettingValue } from '#contract/requests/settings'
import { agentOption } from '../roles/agent-names'
import { Select } from '../ui/forms/select'
import { Switch } from '../ui/forms/switch'
import { TextControl } from './text-control'

interface Props {
  field: SettingKey
  typedKey: string
  label: string
  value: SettingValue | null
  placeholder: string
  agents: string[]
  isInvalid: boolean
  autoFocus: boolean | undefined
  onSave: (value: SettingValue | null, was?: SettingValue | null) => Promise<boolean>
  onRevert: () => void
}

export function SettingControl({ field, value, agents, onSave, ...props }: Props) {
  const { pattern, kind, choices } = field
  const { label, placeholder } = props
  const text = String(value ?? '')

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

  return <TextControl {...props} value={value} kind={kind} onSave={onSave} />
}
