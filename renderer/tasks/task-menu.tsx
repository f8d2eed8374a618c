import { Ellipsis } from 'lucide-react'
import { MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { IconButton, type Control } from '../ui/button'
import { MenuEntry, MenuPopover } from '../ui/menu'
import { fleetControls } from './fleet-controls'

export function TaskMenu({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const controls: Control[] = Object.values(fleetControls(at, task)).flatMap(
    (control) => control ?? [],
  )

  return (
    <MenuTrigger>
      <IconButton icon={Ellipsis} label={t('agents.more', { task: task.id })} />
      <MenuPopover popover={{ placement: 'bottom end' }}>
        {controls.map(({ label, icon, hint, blocked, onPress }) => (
          <MenuEntry
            key={label}
            label={label}
            icon={icon}
            detail={hint}
            blocked={blocked}
            onAction={onPress}
          />
        ))}
      </MenuPopover>
    </MenuTrigger>
  )
}
