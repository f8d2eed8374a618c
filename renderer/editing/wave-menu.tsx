import { BetweenVerticalStart, Ellipsis, Plus, Trash2 } from 'lucide-react'
import { MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { useBoard } from '../board/board-context'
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

function DeleteEntry({ at, wave, tasks }: Omit<Props, 'isNew'>) {
  const { t } = useTranslation()
  const others = useBoard().waves.filter((each) => each.number !== wave && each.tasks.length > 0)
  const isLast = others.every(({ number }) => number < wave)
  return (
    <MenuEntry
      label={t('editing.deleteWave')}
      detail={t(isLast ? 'editing.deleteLastWaveHint' : 'editing.deleteWaveHint')}
      blocked={others.length === 0 ? t('editing.onlyWave') : undefined}
      icon={Trash2}
      onAction={() => attemptEdit(at, { op: 'delete_wave', wave, tasks })}
    />
  )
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
            <DeleteEntry at={at} wave={wave} tasks={tasks} />
          </>
        )}
      </MenuPopover>
    </MenuTrigger>
  )
}
