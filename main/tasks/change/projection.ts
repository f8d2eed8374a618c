import type { TaskEdit } from '../../specs/plan/editing/edit'
import type { Task } from '../../specs/plan/model'
import { isOpen, statusOf, type MergedDefinition, type TaskState } from '../state'

/** Ticks that have yet to be written, by the item's index, with the text that it had. */
export type PendingTicks = Map<number, { text: string; checked: boolean }>

/**
 * A task as it really stands. Its status cell is a report, which `git stash` or an editor may put back,
 * so the cell decides only where the state knows no better.
 */
export function projectTask(written: Task, state: TaskState): Task {
  const { phase } = state
  if (phase.kind === 'idle') return written
  // The user may mark a task completed by hand. One that they sent back is not completed by an old copy.
  if (written.status === 'completed' && !(isOpen(state) && state.reopenedAt)) return written
  if (phase.kind !== 'done' || !phase.definition) return { ...written, status: statusOf(state) }
  if (!isSameTask(written, phase.definition)) return written

  const ticked = new Set(phase.definition.ticked)
  const checklist = written.checklist.map((item) => ({ ...item, checked: ticked.has(item.text) }))
  return { ...written, status: 'completed', checklist }
}

/** False where a new plan has given the id to other work. */
export function isSameTask({ name, checklist }: Task, merged: MergedDefinition): boolean {
  const texts = new Set(checklist.map(({ text }) => text))
  return (
    name === merged.name ||
    (merged.ticked.length > 0 && merged.ticked.every((text) => texts.has(text)))
  )
}

export function definitionOf({ name, checklist }: Task): MergedDefinition {
  return { name, ticked: checklist.filter(({ checked }) => checked).map(({ text }) => text) }
}

/** An item is found by its text if the list has been edited since it was ticked. */
export function withTicks(task: Task, ticks: PendingTicks): Task {
  const checklist = [...task.checklist]
  for (const [was, { text, checked }] of ticks) {
    const index =
      checklist[was]?.text === text ? was : checklist.findIndex((item) => item.text === text)
    const item = checklist[index]
    if (item) checklist[index] = { ...item, checked }
  }
  return { ...task, checklist }
}

/** The edit that makes the file say what `actual` does. Undefined if it does already. */
export function editTowards(written: Task, actual: Task): TaskEdit | undefined {
  const differing = actual.checklist.flatMap(({ checked, skipped }, index) =>
    skipped || written.checklist[index]?.checked === checked ? [] : [[index, checked] as const],
  )
  if (differing.length === 0 && written.status === actual.status) return undefined
  return { id: actual.id, status: actual.status, ticks: new Map(differing) }
}
