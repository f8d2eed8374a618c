import { Square, SquareCheck } from 'lucide-react'
import { useState } from 'react'
import { Checkbox, CheckboxGroup, Label } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { Field } from './field'
import '../controls.css'

/** A longer list gets a filter, and shows no more than this at once. */
const MAX_SHOWN = 40

interface Props {
  label: string
  choices: { id: string; label: string; detail?: string }[]
  chosen: string[]
  onChange: (chosen: string[]) => void
  hasColumns?: boolean
  isLabelHidden?: boolean
}

export function ChoiceList({ label, choices, chosen, onChange, hasColumns, isLabelHidden }: Props) {
  const { t } = useTranslation()
  const [filter, setFilter] = useState('')
  if (choices.length === 0) return null

  const matching = choices.filter((choice) =>
    `${choice.label} ${choice.detail ?? ''}`.toLowerCase().includes(filter.toLowerCase()),
  )
  const shown = matching.filter(({ id }, index) => index < MAX_SHOWN || chosen.includes(id))
  const filterLabel = t('choices.filter', { what: label })

  return (
    <CheckboxGroup
      className="labelled"
      aria-label={isLabelHidden ? label : undefined}
      value={chosen}
      onChange={onChange}
    >
      {!isLabelHidden && <Label className="group-label">{label}</Label>}
      {choices.length > MAX_SHOWN && (
        <Field
          label={filterLabel}
          placeholder={filterLabel}
          isLabelHidden
          value={filter}
          onChange={setFilter}
        />
      )}
      <div className="choices" data-columns={hasColumns}>
        {shown.map((choice) => (
          <Checkbox key={choice.id} className="choice" value={choice.id}>
            {({ isSelected }) => (
              <>
                {isSelected ? <SquareCheck /> : <Square />}
                <span className="truncate">
                  {choice.label} <span className="secondary">{choice.detail}</span>
                </span>
              </>
            )}
          </Checkbox>
        ))}
      </div>
      {matching.length > shown.length && (
        <small>{t('choices.more', { count: matching.length - shown.length })}</small>
      )}
    </CheckboxGroup>
  )
}
