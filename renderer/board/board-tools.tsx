import { Plus, Redo2, Route, Undo2, WandSparkles } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { addTaskAtEnd, attemptEdit } from '../editing/plan-edits'
import type { ChangeRef } from '../projects/project'
import { StateLabel } from '../tasks/state-icon'
import { isMerged } from '../tasks/task-rules'
import { IconButton } from '../ui/button'
import { redoKeyLabel, undoKeyLabel } from '../ui/keyboard'
import { Segments } from '../ui/forms/segments'
import { redoEdit, undoEdit } from './board-actions'
import { groupingSchema, useGrouping } from './grouping-store'

export function RunProgress({ change: { run, tasks } }: { change: ChangeView }) {
  const { t } = useTranslation()
  if (tasks.length === 0) return null
  return (
    <div className="run-progress">
      {run !== 'idle' && <StateLabel state={run} text={t(`run.${run}`)} />}
      <span className="change-progress">
        {t('run.progress', { done: tasks.filter(isMerged).length, total: tasks.length })}
      </span>
    </div>
  )
}

export function BoardTools({ at, change }: { at: ChangeRef; change: ChangeView }) {
  const { t } = useTranslation()
  const { tasks, criticalPath, canUndo, canRedo } = change
  const { grouping } = useGrouping()

  return (
    <>
      {grouping === 'waves' && criticalPath.length > 0 && (
        <span
          className="critical-legend"
          title={t('editing.criticalHint', { path: criticalPath.join(' → ') })}
        >
          <Route />
          {t('editing.criticalLegend')}
        </span>
      )}
      <Segments
        label={t('attention.grouping')}
        choices={groupingSchema.options}
        chosen={grouping}
        labelOf={(choice) => t(`attention.groupings.${choice}`)}
        onChange={(chosen) => useGrouping.setState({ grouping: chosen })}
      />
      <div className="toolbar board-tools">
        <IconButton
          icon={Plus}
          label={t('editing.addTask')}
          onPress={() => addTaskAtEnd(at, tasks)}
        />
        <IconButton
          icon={WandSparkles}
          label={t('editing.arrange')}
          hint={t('editing.arrangeHint')}
          onPress={() => attemptEdit(at, { op: 'arrange' })}
        />
        <IconButton
          icon={Undo2}
          isRepeatable
          label={t('board.undo')}
          keys={undoKeyLabel}
          blocked={canUndo ? undefined : t('blocked.nothingToUndo')}
          onPress={() => undoEdit(at)}
        />
        <IconButton
          icon={Redo2}
          isRepeatable
          label={t('board.redo')}
          keys={redoKeyLabel}
          blocked={canRedo ? undefined : t('blocked.nothingToRedo')}
          onPress={() => redoEdit(at)}
        />
      </div>
    </>
  )
}
