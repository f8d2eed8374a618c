import { t } from 'i18next'
import { Pencil, Plus, Redo2, Undo2, WandSparkles } from 'lucide-react'
import { redoEdit, undoEdit } from '../board/board-actions'
import { openDialog } from '../dialogs/dialog-store'
import { addTaskAtEnd, attemptEdit } from '../editing/plan-edits'
import { isSpawned } from '../projects/project'
import { isUnderWay } from '../tasks/task-rules'
import { onShownChange, onTask, type Command } from './command'

/** Enables a command only while the board is shown, so that the user sees the edit. */
const onBoard: typeof onShownChange = (offer) =>
  onShownChange((at, change, selected) =>
    selected.view === 'board'
      ? offer(at, change, selected)
      : { blocked: t('commands.needs.board') },
  )

export const planCommands = {
  addTask: {
    icon: Plus,
    offer: onBoard((at, { tasks }) => ({
      blocked: tasks.length === 0 ? t('stages.needsPlan') : undefined,
      onPress: () => addTaskAtEnd(at, tasks),
    })),
  },
  editTask: {
    icon: Pencil,
    offer: onTask((at, task) => {
      if (isSpawned(at)) return { blocked: t('commands.needs.plannedTask') }
      return {
        blocked: isUnderWay(task) ? t('blocked.stopFirst') : undefined,
        onPress: () => openDialog({ kind: 'editTask', at }),
      }
    }),
  },
  arrange: {
    icon: WandSparkles,
    offer: onBoard((at, { tasks }) => ({
      blocked: tasks.length === 0 ? t('blocked.noTasks') : undefined,
      onPress: () => attemptEdit(at, { op: 'arrange' }),
    })),
  },
  undoEdit: {
    icon: Undo2,
    offer: onBoard((at, { canUndo }) => ({
      blocked: canUndo ? undefined : t('blocked.nothingToUndo'),
      onPress: () => undoEdit(at),
    })),
  },
  redoEdit: {
    icon: Redo2,
    offer: onBoard((at, { canRedo }) => ({
      blocked: canRedo ? undefined : t('blocked.nothingToRedo'),
      onPress: () => redoEdit(at),
    })),
  },
} satisfies Record<string, Command>
