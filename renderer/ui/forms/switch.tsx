import { Switch as AriaSwitch } from 'react-aria-components'
import '../controls.css'

interface Props {
  label: string
  isLabelHidden?: boolean
  isOn: boolean
  onChange: (isOn: boolean) => void
}

export function Switch({ label, isLabelHidden, isOn, onChange }: Props) {
  return (
    <AriaSwitch
      className="switch"
      aria-label={isLabelHidden ? label : undefined}
      isSelected={isOn}
      onChange={onChange}
    >
      {!isLabelHidden && label}
      <span className="switch-track" />
    </AriaSwitch>
  )
}
