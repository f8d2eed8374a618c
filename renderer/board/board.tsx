import { useEffect, useMemo, useState, type DragEvent, type KeyboardEvent } from 'react'
import type { TaskView } from '#contract/task'
import { openDialog } from '../dialogs/dialog-store'
import { taskEdits } from '../editing/plan-edits'
import { deselectTask, showTask } from '../projects/navigation'
import { listAgents, placeTasks, type ChangeRef } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { isUnderWay } from '../tasks/task-rules'
import type { Control } from '../ui/button'
import { keyCodeOf } from '../ui/keyboard'
import { notify } from '../ui/notice-store'
import { AttentionBoard } from './attention-board'
import { explainPinned } from './board-actions'
import { BoardContext, CriticalPathContext } from './board-context'
import { BoardScroller } from './scrolling/board-scroller'
import { focusCard, scrollToCard, taskAt } from './card-focus'
import { carryCard } from './carry'
import { DependencyLines } from './dependency-lines'
import { useGrouping } from './grouping-store'
import { useFreshLocks } from './lock-actions'
import { WaveColumn } from './wave-column'
import { DIRECTIONS, groupIntoWaves, newWaveNumber, taskBeside, type Direction } from './waves'

interface Props {
  at: ChangeRef
  tasks: TaskView[]
  criticalPath: string[]
  selected: TaskView | undefined
}

export function Board(props: Props) {
  const { grouping } = useGrouping()
  return grouping === 'waves' ? <WaveBoard {...props} /> : <BoardByAttention {...props} />
}

/** The change's tasks, and with them the agents that work beside it. */
function BoardByAttention({ at, selected }: Props) {
  const project = useProjects((state) => state.loaded[at.project])
  const change = project?.changes.get(at.change)
  const tasks = project && change ? placeTasks(at.project, [change, ...listAgents(project)]) : []
  return <AttentionBoard tasks={tasks} selected={selected} />
}

function WaveBoard({ at, tasks, criticalPath, selected }: Props) {
  const waves = useMemo(() => groupIntoWaves(tasks), [tasks])
  const newWave = newWaveNumber(waves)
  // Many plans start at wave 1. Once wave 0 is drawn it stays, so that the board does not shift under a move.
  const [showsWaveZero, setShowsWaveZero] = useState(false)
  if (!showsWaveZero && waves[0]?.tasks.length) setShowsWaveZero(true)
  const criticalIds = criticalPath.join('\n')
  const critical = useMemo(() => new Set(criticalIds.split('\n')), [criticalIds])
  const selectedId = selected?.id
  useFreshLocks(at)

  useEffect(() => {
    if (selectedId !== undefined) scrollToCard(selectedId)
  }, [selectedId])

  function taskOf(event: DragEvent | KeyboardEvent): TaskView | undefined {
    const id = taskAt(event.target)
    return tasks.find((task) => task.id === id)
  }

  function onKeyDown(event: KeyboardEvent) {
    const task = taskOf(event)
    if (!task || event.altKey || event.ctrlKey || event.metaKey) return

    const direction = DIRECTIONS[event.key]
    if (direction) onArrowKey(event, task, direction)
    else if (event.key === 'Escape') deselectTask(at)
    else onEditKey(event, task)
  }

  function onEditKey(event: KeyboardEvent, task: TaskView) {
    const { edit, split, remove } = taskEdits(at, task)
    const add = {
      onPress: () => openDialog({ kind: 'addTask', at, wave: task.wave }),
    }
    const actions: Record<string, Pick<Control, 'blocked' | 'onPress'>> = {
      KeyN: add,
      KeyE: edit,
      KeyS: split,
      Delete: remove,
      Backspace: remove,
    }
    const action = actions[keyCodeOf(event.nativeEvent)]
    if (!action) return

    event.preventDefault()
    event.stopPropagation()
    if (action.blocked) notify([{ code: 'refused', message: action.blocked }])
    // A held key must not go on to delete the card that gets the focus next.
    else if (!event.repeat) action.onPress()
  }

  /** Each column handles up and down itself; this adds sideways, and Shift to carry the card. */
  function onArrowKey(event: KeyboardEvent, task: TaskView, direction: Direction) {
    if (event.shiftKey) {
      if (isUnderWay(task)) explainPinned(task.id)
      else void carryCard({ ...at, task: task.id }, direction)
    } else if (direction === 'left' || direction === 'right') {
      const { id } = taskBeside(waves, task, direction) ?? task
      showTask({ ...at, task: id })
      focusCard(id)
    } else {
      return
    }
    event.preventDefault()
    event.stopPropagation()
  }

  /** A list can only forbid dragging by disabling the card, which would forbid selecting it too. */
  function refusePinned(event: DragEvent) {
    const task = taskOf(event)
    if (!task || !isUnderWay(task)) return
    event.preventDefault()
    event.stopPropagation()
    explainPinned(task.id)
  }

  return (
    <BoardScroller
      className="board"
      cards={tasks.length}
      onKeyDownCapture={onKeyDown}
      onDragStartCapture={refusePinned}
    >
      <BoardContext value={{ at, waves }}>
        <CriticalPathContext value={critical}>
          {waves.slice(showsWaveZero ? 0 : 1).map((wave) => (
            <WaveColumn key={wave.number} at={at} selected={selected} wave={wave} />
          ))}
          {newWave !== undefined && (
            <WaveColumn
              key="new"
              at={at}
              selected={selected}
              wave={{ number: newWave, tasks: [] }}
              isNew
            />
          )}
        </CriticalPathContext>
      </BoardContext>
      {selected && <DependencyLines task={selected} tasks={tasks} />}
    </BoardScroller>
  )
}
