import { Check, Plus } from 'lucide-react'
import { memo } from 'react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { WaveMenu } from '../editing/wave-menu'
import type { ChangeRef } from '../projects/project'
import { isMerged, relationTo } from '../tasks/task-rules'
import { isProved } from '../verdict/outcomes'
import { useIsNear } from './scrolling/use-is-near'
import { CardsPlaceholder, WaveCards } from './wave-cards'
import type { Wave } from './waves'

interface Props {
  at: ChangeRef
  wave: Wave
  selected: TaskView | undefined
  /** The drop target after the last wave. */
  isNew?: boolean
}

/** The selected task, if it or a task related to it is in the column. */
function selectionShown({ wave, selected }: Props): TaskView | undefined {
  const isShown = wave.tasks.some((task) => task === selected || relationTo(selected, task))
  return isShown ? selected : undefined
}

/** `at` is left out, because a board is keyed by it. */
function looksTheSame(a: Props, b: Props): boolean {
  return (
    a.wave.number === b.wave.number &&
    a.wave.emptyThrough === b.wave.emptyThrough &&
    a.wave.tasks.length === b.wave.tasks.length &&
    a.wave.tasks.every((task, index) => task === b.wave.tasks[index]) &&
    selectionShown(a) === selectionShown(b)
  )
}

/** A list redraws all its rows whenever it renders, so a column that has not changed is skipped. */
export const WaveColumn = memo(Column, looksTheSame)

function Column({ at, wave, selected, isNew = false }: Props) {
  const { t } = useTranslation()
  const { number, tasks } = wave
  const title = isNew ? t('board.newWave') : t('board.wave', { wave: number })
  const isDone = tasks.length > 0 && tasks.every(isMerged)
  const [isNear, ref] = useIsNear()
  const isDrawn = isNear || selected?.wave === number

  return (
    <div
      ref={ref}
      className="wave"
      data-tasks={tasks.map(({ id }) => id).join(' ')}
      data-empty={tasks.length === 0}
      data-new={isNew}
    >
      <header>
        {isNew && <Plus />}
        <h2>{title}</h2>
        {tasks.length > 0 && <span className="wave-count">{tasks.length}</span>}
        {isDone && (
          <Check
            className={tasks.every(isProved) ? 'good' : 'secondary'}
            role="img"
            aria-label={t('board.waveDone')}
          />
        )}
        {number === 0 && tasks.length > 1 && (
          <small className="truncate">{t('board.oneAtATime')}</small>
        )}
        {isDrawn && (
          <WaveMenu at={at} wave={number} tasks={tasks.map(({ id }) => id)} isNew={isNew} />
        )}
      </header>
      {isDrawn ? (
        <WaveCards at={at} wave={wave} selected={selected} title={title} />
      ) : (
        <CardsPlaceholder count={tasks.length} />
      )}
    </div>
  )
}
