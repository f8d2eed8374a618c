import { Radio, RadioGroup } from 'react-aria-components'
import '../controls.css'

interface Props<Choice extends string> {
  label: string
  choices: readonly Choice[]
  chosen: Choice
  labelOf: (choice: Choice) => string
  onChange: (choice: Choice) => void
}

export function Segments<Choice extends string>(props: Props<Choice>) {
  const { label, choices, chosen, labelOf, onChange } = props
  return (
    <RadioGroup
      className="segments"
      aria-label={label}
      orientation="horizontal"
      value={chosen}
      onChange={(value) => onChange(choices.find((choice) => choice === value) ?? chosen)}
    >
      {choices.map((choice) => (
        <Radio key={choice} value={choice}>
          {labelOf(choice)}
        </Radio>
      ))}
    </RadioGroup>
  )
}
