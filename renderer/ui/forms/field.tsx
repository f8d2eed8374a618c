import { Input, Label, TextArea, TextField } from 'react-aria-components'
import '../controls.css'

interface Props {
  label: string
  value: string
  onChange: (value: string) => void
  /** Makes it a box of several lines. */
  rows?: number
  placeholder?: string
  isCode?: boolean
  isLabelHidden?: boolean
  autoFocus?: boolean
}

export function Field({ label, rows, placeholder, isCode, isLabelHidden, ...field }: Props) {
  const control = { className: isCode ? 'field code-field' : 'field', placeholder }
  return (
    <TextField className="labelled" aria-label={isLabelHidden ? label : undefined} {...field}>
      {!isLabelHidden && <Label>{label}</Label>}
      {rows === undefined ? <Input {...control} /> : <TextArea rows={rows} {...control} />}
    </TextField>
  )
}
