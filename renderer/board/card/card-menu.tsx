import {
  ArrowDown,
  ArrowUp,
  Columns3,
  Ellipsis,
  LockOpen,
  Plus,
  SquareTerminal,
} from 'lucide-react'
import { MenuTrigger, Separator, SubmenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { taskEdits } from '../../editing/plan-edits'
import { fleetControls } from '../../tasks/fleet-controls'
import { staleControls, taskControls } from '../../tasks/task-actions'
import { isUnderWay } from '../../tasks/task-rules'
import { openShell } from '../../terminals/terminal-actions'
import { IconButton } from '../../ui/button'
import { MenuEntry, MenuPopover } from '../../ui/menu'
import { moveTask } from '../board-actions'
import { useBoard } from '../board-context'
import { takeLock } from '../lock-actions'
import { newWaveNumber, placeOneStep } from '../waves'

interface Props {
  task: TaskView
}

export function CardMenu({ task }: Props) {
  const { t } = useTranslation()
  return (
    <MenuTrigger>
      <IconButton icon={Ellipsis} label={t('board.actions', { task: task.id })} />
      <MenuPopover>
        <Entries task={task} />
      </MenuPopover>
    </MenuTrigger>
  )
}

function Entries({ task }: Props) {
  const { t } = useTranslation()
  const board = useBoard()
  const at = { ...board.at, task: task.id }
  const { hurry, handOver, serve } = fleetControls(at, task)
  const offered = [hurry, ...taskControls(at, task), ...staleControls(at, task), handOver, serve]
  const controls = offered.filter(({ blocked }) => blocked === undefined)
  const hasWorktree = task.worktree !== null

  return (
    <>
      {controls.map(({ label, icon, onPress }) => (
        <MenuEntry key={label} label={label} icon={icon} onAction={onPress} />
      ))}
      {task.holder && (
        <MenuEntry label={t('locks.take')} icon={LockOpen} onAction={() => takeLock(at)} />
      )}
      {hasWorktree && (
        <MenuEntry
          label={t('task.shell')}
          icon={SquareTerminal}
          onAction={() => openShell(at.project, { change: at.change, task: at.task })}
        />
      )}
      {(controls.length > 0 || hasWorktree) && <Separator />}
      {isUnderWay(task) ? (
        <MenuEntry label={t('board.moveTo')} icon={Columns3} blocked={t('blocked.stopFirst')} />
      ) : (
        <>
          <MoveEntries task={task} />
          <Separator />
          {Object.values(taskEdits(at, task)).map(({ onPress, ...entry }) => (
            <MenuEntry key={entry.label} {...entry} onAction={onPress} />
          ))}
        </>
      )}
    </>
  )
}

function MoveEntries({ task }: Props) {
  const { t } = useTranslation()
  const { at, waves } = useBoard()
  const moved = { ...at, task: task.id }
  const up = placeOneStep(waves, task, 'up')
  const down = placeOneStep(waves, task, 'down')
  const otherWaves = waves.filter(({ number }) => number !== task.wave)
  const newWave = newWaveNumber(waves)
  const moveToWave = (wave: number) => moveTask(moved, { wave, before: null })

  return (
    <>
      <SubmenuTrigger>
        <MenuEntry label={t('board.moveTo')} icon={Columns3} />
        <MenuPopover>
          {otherWaves.map(({ number }) => (
            <MenuEntry
              key={number}
              label={t('board.wave', { wave: number })}
              onAction={() => moveToWave(number)}
            />
          ))}
          {newWave !== undefined && (
            <MenuEntry
              label={t('board.newWave')}
              icon={Plus}
              onAction={() => moveToWave(newWave)}
            />
          )}
        </MenuPopover>
      </SubmenuTrigger>
      {up && (
        <MenuEntry label={t('board.moveUp')} icon={ArrowUp} onAction={() => moveTask(moved, up)} />
      )}
      {down && (
        <MenuEntry
          label={t('board.moveDown')}
          icon={ArrowDown}
          onAction={() => moveTask(moved, down)}
        />
      )}
    </>
  )
}
