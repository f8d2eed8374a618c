import { ChevronDown, type LucideIcon } from 'lucide-react'
import { useState } from 'react'
import {
  Autocomplete,
  Button,
  Input,
  Menu,
  MenuTrigger,
  Popover,
  TextField,
} from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { MenuEntry } from '../ui/menu'

const FILTERED_FROM = 8
/** A repository may have thousands of branches. The filter reaches them all. */
const MAX_SHOWN = 100

export interface Option<Id> {
  id: Id
  label: string
  detail?: string
  blocked?: string | undefined
}

interface Props<Id extends string> {
  label: string
  icon: LucideIcon
  /** What the chip reads. */
  value: string
  options: Option<Id>[]
  /** Lets the user type a value that is not listed. */
  other?: { hint: string; toOption: (text: string) => Option<Id> }
  chosen: Id | undefined
  onChange: (id: Id) => void
}

/** One choice, folded into a small button. */
export function Chip<Id extends string>({ label, icon: Icon, value, ...list }: Props<Id>) {
  const { t } = useTranslation()
  return (
    <MenuTrigger>
      <Button className="chip" aria-label={t('composer.chip', { what: label, value })}>
        <Icon />
        <span className="truncate">{value}</span>
        <ChevronDown />
      </Button>
      <Popover className="popover chip-popover" offset={4} placement="bottom start">
        <Options {...list} />
      </Popover>
    </MenuTrigger>
  )
}

type ListProps<Id extends string> = Pick<Props<Id>, 'options' | 'other' | 'chosen' | 'onChange'>

function Options<Id extends string>({ options, other, chosen, onChange }: ListProps<Id>) {
  const { t } = useTranslation()
  const [filter, setFilter] = useState('')
  const matching = options.filter(({ label }) => label.toLowerCase().includes(filter.toLowerCase()))
  const typed = filter.trim()
  if (other && typed && !matching.some(({ id }) => id === typed))
    matching.push(other.toOption(typed))
  const hint = other?.hint ?? t('composer.filter')

  const menu = (
    <Menu
      className="menu"
      selectionMode="single"
      selectedKeys={chosen === undefined ? [] : [chosen]}
      renderEmptyState={() => <p className="sidebar-empty">{t('composer.noMatches')}</p>}
    >
      {matching.slice(0, MAX_SHOWN).map((option) => (
        <MenuEntry key={option.id} {...option} onAction={() => onChange(option.id)} />
      ))}
    </Menu>
  )
  if (options.length < FILTERED_FROM && !other) return menu

  return (
    <Autocomplete inputValue={filter} onInputChange={setFilter}>
      <TextField className="chip-filter" aria-label={hint} autoFocus>
        <Input className="field" placeholder={hint} />
      </TextField>
      {menu}
    </Autocomplete>
  )
}
