import { Check, ChevronDown } from 'lucide-react'
import {
  Select as AriaSelect,
  Button,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
  Text,
} from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import '../controls.css'
import '../overlays.css'

interface Props {
  label: string
  options: { id: string; label: string; detail?: string }[]
  chosen: string | undefined
  onChange: (id: string) => void
  placeholder?: string
  isLabelHidden?: boolean
  autoFocus?: boolean
}

export function Select({ label, options, chosen, onChange, isLabelHidden, ...props }: Props) {
  const { t } = useTranslation()
  return (
    <AriaSelect
      className="labelled select"
      aria-label={isLabelHidden ? label : undefined}
      value={chosen ?? null}
      onChange={(id) => id !== null && onChange(String(id))}
      placeholder={props.placeholder ?? t('composer.choose')}
      autoFocus={props.autoFocus}
    >
      {!isLabelHidden && <Label className="group-label">{label}</Label>}
      <Button className="field">
        <SelectValue className="truncate">
          {({ isPlaceholder, defaultChildren, selectedText }) =>
            isPlaceholder ? defaultChildren : selectedText
          }
        </SelectValue>
        <ChevronDown />
      </Button>
      <Popover className="popover select-popover" offset={4}>
        <ListBox className="menu">
          {options.map((option) => (
            <ListBoxItem
              key={option.id}
              id={option.id}
              className="menu-entry"
              textValue={option.label}
            >
              <span className="menu-icon">{option.id === chosen && <Check />}</span>
              <span className="menu-text">
                <Text slot="label">{option.label}</Text>
                {option.detail && <Text slot="description">{option.detail}</Text>}
              </span>
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  )
}
