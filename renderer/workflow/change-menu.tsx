import { Ellipsis } from 'lucide-react'
import { MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { ChangeRef } from '../projects/project'
import { IconButton, type Control } from '../ui/button'
import { MenuEntry, MenuPopover } from '../ui/menu'
import { changeActions } from './change-actions'

interface Props {
  at: ChangeRef
  change: ChangeView
}

export function ChangeMenu(props: Props) {
  const { t } = useTranslation()
  return (
    <MenuTrigger>
      <IconButton icon={Ellipsis} label={t('changes.actions')} />
      <MenuPopover>
        <Entries {...props} />
      </MenuPopover>
    </MenuTrigger>
  )
}

/** They are worked out when the menu opens, since unsaved edits block some. */
function Entries({ at, change }: Props) {
  const controls: Control[] = Object.values(changeActions(at, change))
  return controls.map(({ hint, onPress, ...entry }) => (
    <MenuEntry key={entry.label} {...entry} detail={hint} onAction={onPress} />
  ))
}
