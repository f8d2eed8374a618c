import { BetweenVerticalStart, Ellipsis, Plus, Trash2 } from 'lucide-react'
import { MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { openDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { IconButton } from '../ui/button'
import { MenuEntry, MenuPopover } from '../ui/menu'
import { attemptEdit } from './plan-edits'

interface Props {
  at: ChangeRef
  wave: number
  tasks: string[]
  /** The column after the last wave, which only takes a task. */
  isNew: boolean
}

export function WaveMenu({ at, wave, tasks, isNew }: Props) {
  const { t } = useTranslation()
  return (
    <MenuTrigger>
      <IconButton icon={Ellipsis} label={t('editing.waveActions', { wave })} />
      <MenuPopover>
        <MenuEntry
          label={t('editing.addTask')}
          icon={Plus}
          onAction={() => openDialog({ kind: 'addTask', at, wave })}
        />
        {!isNew && (
          <>
            <MenuEntry
              label={t('editing.insertWave')}
              icon={BetweenVerticalStart}
              onAction={() => attemptEdit(at, { op: 'insert_wave', wave, tasks })}
            />
            <MenuEntry
              label={t('editing.deleteWave')}
              detail={t('editing.deleteWaveHint')}
              icon={Trash2}
              onAction={() => attemptEdit(at, { op: 'delete_wave', wave, tasks })}
            />
          </>
        )}
      </MenuPopover>
    </MenuTrigger>
  )
}
